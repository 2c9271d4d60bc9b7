#pragma once

#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/fields/fields.hpp"
#include "core/math/position.hpp"
#include "core/slot_map.hpp"
#include "model/entity_ref.hpp"
#include "model/far_state.hpp"
#include "model/host_events.hpp"
#include "model/link_crossing.hpp"
#include "model/statement.hpp"
#include "rules/builtin_actions.hpp"
#include "rules/names.hpp"
#include "space/spatial_grid.hpp"

namespace hearsay {

struct Rulebook;

/// An entity's publicly visible state. A far one's position may lag: see Scene::position_of.
struct alignas(64) Body {
    EntityId id = invalid_entity;  ///< `invalid_entity` in a free slot.
    EntityId target = invalid_entity;
    Position position;
    Vec2 heading{1, 0};  ///< A unit vector.
    Vec2 velocity;       ///< Over the last tick, in metres a second. A teleport does not count.
    KindId kind{};
    ActionId action = builtin::idle;
    TaskId task = none<TaskId>;
    float progress = 0;     ///< Of the task, from 0 to 1.
    Slot holds = no_slot;   ///< The item in its hands.
    Slot holder = no_slot;  ///< Whoever carries it.

    HEARSAY_FIELDS(id, as_position(position), as_plain(heading), as_plain(velocity), target, kind, or_idle(action),
                   task, progress, holds, holder)
};
static_assert(sizeof(Body) == 64, "a body is one cache line: put new state in a column of its own");

/// What `appears_as` has made of an entity. An alias is an id that belongs to no entity, with the kind that is shown.
struct Disguise {
    EntityRef alias;        ///< With no id while it appears as itself.
    EntityRef owner_alias;  ///< The one that its owner wore when it spawned.

    HEARSAY_FIELDS(alias, owner_alias)
};

/// An action that took effect, or a death.
struct Event {
    ActionId action{};
    KindId actor_kind = none<KindId>, target_kind = none<KindId>;
    EntityId actor = invalid_entity, target = invalid_entity;
    Position position;  ///< The actor's.
    float noise_m = 0;
    std::optional<Position> aim;

    HEARSAY_FIELDS(as_required(action), as_required(actor_kind), as_required(target_kind), actor, target,
                   as_position(position), noise_m, as_position(aim))
};

struct DespawnEvent {
    enum class Cause : uint8_t { removed, died, expired, logged_out, crossed };
    EntityId id = invalid_entity;
    KindId kind{};
    Cause cause = Cause::removed;
    Position position;
    EntityId by = invalid_entity;  ///< Whose effect despawned it.
    Slot slot = no_slot;           ///< Its columns last until the tick ends.

    HEARSAY_FIELDS(id, as_required(kind), cause, as_position(position), by, slot)
};

/// How an action ended.
enum class Result : uint8_t { done, interrupted, absent, out_of_range, unreachable, refused, condition_failed };

struct Outcome {
    EntityId actor = invalid_entity;
    ActionId action{};
    EntityId target = invalid_entity;
    Result result = Result::done;

    HEARSAY_FIELDS(actor, as_required(action), target, result)
};

/// The public snapshot of the world, which both perception and replication read. Complete at the end of each tick.
struct Scene {
    Tick tick = 0;                       ///< How many ticks have run, and so the number of the next.
    std::vector<Body> bodies;            ///< By slot.
    std::vector<KindId> kinds;           ///< By slot: a copy of Body::kind, small enough to stay in the cache.
    std::vector<Position> homes;         ///< By slot: where each spawned.
    std::vector<Disguise> disguises;     ///< By slot.
    std::vector<KindId> apparent_kinds;  ///< By slot: as `kinds`, or that of its alias.
    SlotMap slots;                       ///< It also finds an entity by the alias that it wears.

    /// `stat_count` values for each slot, hidden ones among them: readers pass on only Rulebook::visible_stats.
    std::vector<double> stat_values;
    size_t stat_count = 0;

    /// Every entity is in one of the three. `moving` is rebuilt each tick; `still` holds static entities, and seldom
    /// is. `far` is rebuilt twice a second, and has its entities where they were then.
    SpatialGrid moving, still, far;

    std::vector<FarState> far_states;  ///< By slot.
    bool has_detail = false;           ///< Whether the rules have `detail`.
    bool has_disguises = false;        ///< Whether they have `appears_as`.
    bool has_moved = false;            ///< This tick's move phase is over.
    float far_slack_m = 0;             ///< How far a body can be from its entry in `far`.
    float tick_s = 0;
    DistanceMetric metric;

    // The last tick's events, including those of the commands applied just before it.
    std::vector<Event> events;
    std::vector<DespawnEvent> despawns;
    std::vector<Outcome> ordered_outcomes;  ///< Of actions that a command ordered.
    std::vector<Emission> emissions;
    std::vector<DueIntent> due_intents;
    std::vector<Statement> statements;

    /// By slot, the max speed on the last tick. Empty in a world where that is always the kind's `speed`.
    std::vector<float> speeds;

    std::map<EntityId, LinkCrossing> crossings;  ///< Of the bodies that are on a link.

    std::vector<uint8_t> has_details;  ///< Cached by kind, since perception asks it for every percept.

    float speed_of(Slot slot, float kinds_speed) const { return slot < speeds.size() ? speeds[slot] : kinds_speed; }

    bool is_on_link(Slot slot) const { return !crossings.empty() && crossings.contains(bodies[slot].id); }

    /// Where the entity is, or if it is on a link, the nearer end of that.
    Position ground_position_of(Slot slot) const;

    Slot slot_of(EntityId id) const { return slots.find(id); }

    /// The entity under the id given, which may be its alias. With no kind for one that is gone.
    EntityRef ref_under(EntityId id) const {
        const Slot slot = slot_of(id);
        if (slot == no_slot) return {id};
        return {id, bodies[slot].id == id ? bodies[slot].kind : apparent_kinds[slot]};
    }

    std::span<const double> stats(Slot slot) const { return {stat_values.data() + slot * stat_count, stat_count}; }
    std::span<double> stats(Slot slot) { return {stat_values.data() + slot * stat_count, stat_count}; }

    /// How many move phases have run. Positions and drifting stats are a function of this.
    Tick moves_done() const { return tick + (has_moved ? 1 : 0); }

    bool is_far(Slot slot) const { return has_detail && far_states[slot].moved_to != never; }

    /// Where the entity is. Use it in place of Body::position for any entity that may be far and asleep.
    Position position_of(Slot slot) const { return has_detail ? extrapolated_position(slot) : bodies[slot].position; }

    /// The body, at `position_of`.
    Body body_now(Slot slot) const {
        Body body = bodies[slot];
        body.position = position_of(slot);
        return body;
    }

    /// The ticks of drift that its stored stats lack.
    Tick drift_lag(Slot slot) const {
        return has_detail ? std::max<Tick>(moves_done() - far_states[slot].drifted_to, 0) : 0;
    }

    /// A stat with the drift that it lacks. If its rate or its bound is an expression, it may be half a second old.
    double stat_now(Slot slot, StatId stat, const Rulebook& rules) const {
        return has_detail ? extrapolated_stat(slot, stat, rules) : stats(slot)[raw(stat)];
    }

    Position extrapolated_position(Slot slot) const;
    double extrapolated_stat(Slot slot, StatId stat, const Rulebook& rules) const;

    /// Calls `visit(slot, position)` for each entity in the box.
    template <class Visit>
    void for_each_in(const Aabb2& box, Visit&& visit) const {
        moving.for_each_in(box, visit);
        still.for_each_in(box, visit);
        if (has_detail) far.for_each_in(box, visit);
    }

    template <class Visit>
    void for_each_near(Vec2 centre, float reach_m, Visit&& visit) const {
        moving.for_each_near(centre, reach_m, visit);
        still.for_each_near(centre, reach_m, visit);
        if (has_detail) far.for_each_near(centre, reach_m, visit);
    }

    HEARSAY_FIELDS(as_tick(tick), local_column(bodies), local_column(as_derived(kinds)),
                   local_column(as_position(homes)), carried_column(disguises),
                   local_column(as_derived(apparent_kinds)), as_derived(slots), stat_column(stat_values),
                   as_derived(stat_count), as_derived(moving), as_derived(still), as_derived(far),
                   local_column(far_states), as_derived(has_detail), as_derived(has_disguises), as_pending(has_moved),
                   as_derived(far_slack_m), as_derived(tick_s), as_derived(metric), as_pending(events),
                   as_pending(despawns), as_pending(ordered_outcomes), as_derived(emissions), as_derived(due_intents),
                   as_derived(statements), as_derived(speeds), crossings, as_derived(has_details))
};

}  // namespace hearsay
