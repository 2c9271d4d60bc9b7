// Level of detail, as the code that changes an entity sees it. sim/detail decides who is far and how long each sleeps.
#pragma once

#include "world/world.hpp"

namespace hearsay {

/// A sleep fits the timing wheel's one byte.
constexpr Ticks longest_sleep = 254;

/// A sleeping body walks no further than this before it wakes.
constexpr float longest_leg_m = 8;

/// How often near entities are reviewed and the far grid is sorted. Also how often a far entity polls its rules.
inline Ticks review_ticks(const Rulebook& rules) { return std::clamp(rules.tick_rate / 2, 1, longest_sleep); }

/// Whether it is far, and not about to be made near.
inline bool stays_far(const World& world, Slot slot) {
    return world.entity_flags[slot].is_far && world.scene.far_states[slot].near_until <= world.now();
}

/// Calls `visit(slot, position)` for each entity of the far grid that is truly within `reach_m`.
template <class Visit>
void for_each_far_within(const World& world, Vec2 centre, float reach_m, Visit&& visit) {
    if (world.scene.far.size() == 0) return;
    world.scene.far.for_each_near(centre, reach_m + world.scene.far_slack_m, [&](Slot slot, Vec2 /*listed_at*/) {
        const Position position = world.scene.position_of(slot);
        if (distance_squared(position.flat(), centre) <= square(reach_m)) visit(slot, position);
    });
}

/// Stores a sleeping body's present position. Writes only to that slot.
void catch_up_position(World& world, Slot slot);

/// Ends a far entity's sleep. Call it on changing what the entity is doing.
void wake(World& world, Slot slot);

/// Wakes the entity, and makes it near until that tick at least.
void keep_near_until(World& world, Slot slot, Tick until);

/// For one that is struck, or that gains an association.
void alert(World& world, Slot slot);

/// Call it before moving an entity other than by its own walking. It is near until the next review.
void prepare_to_move(World& world, Slot slot);

/// Its stored position and stats must be up to date.
void make_near(World& world, Slot slot);

/// Writes only to that slot's block. The far grid must be sorted next.
void make_far(World& world, Slot slot);

}  // namespace hearsay
