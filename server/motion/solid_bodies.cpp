#include "motion/solid_bodies.hpp"

#include <algorithm>

namespace hearsay {
namespace {

void index_solids_of(const World& world, const SlotSet& members, ReachGrid& index) {
    index.clear();
    for (size_t block = 0; block < world.sets.block_count(); ++block) {
        SlotSet::for_each_of(block, world.sets.solids[block] & members[block], [&](Slot slot) {
            if (const Body& body = world.scene.bodies[slot]; body.holder == no_slot)
                index.add({body.position.flat(), slot}, world.kind_at(slot).radius_m);
        });
    }
    index.sort(world.terrain->bounds());
}

}  // namespace

void index_solids(World& world) {
    if (!world.rules->uses.solid) return;
    BroadPhase& broad_phase = world.broad_phase;
    world.avoided.resize(world.entity_flags.size());
    if (std::exchange(broad_phase.are_still_solids_stale, false))
        index_solids_of(world, world.sets.in_still_grid, broad_phase.still_solids);
    index_solids_of(world, world.sets.in_moving_grid, broad_phase.moving_solids);
    broad_phase.standing_heights.resize(world.entity_flags.size());
    broad_phase.moving_solids.for_each_level([&](const SpatialGrid& level, float /*max_radius_m*/) {
        for (const Slot slot : std::span(level.slots(), level.size())) {
            const bool is_under_way = world.stances[slot] == Stance::walking || world.stances[slot] == Stance::stopped;
            broad_phase.standing_heights[slot] = is_under_way ? not_a_number : world.scene.bodies[slot].position.z;
        }
    });
}

float distance_clear_of_solids(const World& world, Slot slot, Position from, Vec2 direction, float limit_m,
                               float margin_m) {
    const float radius_m = world.kind_at(slot).radius_m + margin_m;
    const float moved_m = world.max_speed * world.tick_s;  // Since the index was made.
    for_each_solid_near(world, from + direction * (limit_m / 2), limit_m / 2 + radius_m + moved_m, [&](Slot solid) {
        const Position centre = world.scene.bodies[solid].position;
        const float along_m = dot(direction, centre - from);
        const float half_chord_squared =
            square(radius_m + world.kind_at(solid).radius_m) - square(cross(direction, centre - from));
        if (solid == slot || along_m <= 0 || half_chord_squared <= 0) return;
        // The ground may rise or fall on the way, by up to a metre for each metre.
        if (!world.terrain->are_on_one_storey(0, std::max(std::abs(centre.z - from.z) - along_m, 0.F))) return;
        limit_m = std::clamp(along_m - std::sqrt(half_chord_squared), 0.F, limit_m);
    });
    return limit_m;
}

}  // namespace hearsay
