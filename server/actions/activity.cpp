#include "actions/activity.hpp"

#include <algorithm>

#include "actions/reach.hpp"
#include "actions/work.hpp"
#include "rules/builtin_actions.hpp"
#include "world/lifecycle.hpp"

namespace hearsay {
namespace {

using Stage = Activity::Stage;

bool has_goal(const Intent& intent) {
    return reaches_for_target(intent.action) && (intent.has_position || intent.target != invalid_entity);
}

/// How far the target may have got from its believed place after that many more ticks.
float slip_after(const World& world, const Intent& intent, Tick ticks) {
    return intent.target_speed * world.tick_s * static_cast<float>(ticks);
}

void set_distances(World& world, Slot slot, float think_rate) {
    const Intent& intent = world.activities[slot].intent;
    const Kind& kind = world.kind_at(slot);
    Trip& trip = world.trips[slot];
    trip.ends_on_touch = !intent.has_position && intent.goal == intent.look_at;
    if (intent.action == builtin::use || (intent.action == builtin::move && intent.has_position)) {
        trip.stop_m = on_the_spot_m;
        trip.reach_m = std::max(near_enough_m, intent.action == builtin::move ? 1.5F * kind.radius_m : 0);
    } else if (intent.action == builtin::move) {
        trip.stop_m = touching_distance(world, slot, intent.target_kind);
        trip.reach_m = trip.stop_m + arrival_m;
    } else {
        // Following something that moves, it keeps close enough to be in range still when it next looks.
        trip.reach_m = range_of(world, slot, intent.action, intent.target_kind);
        const float slip_m = intent.target_speed * (1 / (think_rate > 0 ? think_rate : kind.think_rate) + world.tick_s);
        trip.stop_m = std::max(trip.reach_m - slip_m, std::min(on_the_spot_m, trip.reach_m));
    }
    if (!world.rules->uses.blocks) return;
    const KindId at_goal = trip.ends_on_touch ? intent.target_kind : none<KindId>;
    const Approach approach = allowing_for_tile(world, slot, at_goal, {intent.goal, trip.stop_m, trip.reach_m});
    trip.goal = approach.goal;
    trip.stop_m = approach.stop_m;
    trip.reach_m = approach.reach_m;
}

Trip::Aim aim_of(const Activity& activity) {
    if (activity.intent.action == builtin::wander) return Trip::Aim::anywhere;
    if (activity.intent.action == builtin::flee) return Trip::Aim::away;
    if (activity.intent.action == builtin::steer) return Trip::Aim::steer;
    return activity.may_walk && has_goal(activity.intent) ? Trip::Aim::position : Trip::Aim::stay;
}

/// Whether to begin the duration. With none, it allows for how far a moving target may have got since it was seen.
bool is_in_range(const World& world, Slot slot) {
    const Activity& activity = world.activities[slot];
    const Intent& intent = activity.intent;
    const Trip& trip = world.trips[slot];
    if (trip.aim != Trip::Aim::position || trip.state == Trip::State::arrived) return true;
    if (intent.action == builtin::move || intent.action == builtin::use) return false;
    const Vec2 position = world.scene.bodies[slot].position;
    float range_m = trip.reach_m;
    if (distance_squared(position, trip.goal) > square(range_m)) return false;
    if (intent.target_speed > 0 && duration_of(*world.rules, intent.action, intent.target_kind) == 0) {
        const float min_m = std::min(range_m, touching_distance(world, slot, intent.target_kind));
        range_m = std::max(range_m - slip_after(world, intent, world.now() + 1 - activity.target_seen_at), min_m);
    }
    return world.rules->metric.squared(position, trip.goal) <= square(range_m) &&
           world.terrain->line_of_sight(position, intent.goal);
}

/// One that is merely slow is flagged as often as one that is blocked, but walks on.
bool is_stuck(const World& world, Slot slot) {
    const Trip::State state = world.trips[slot].state;
    if (state != Trip::State::walking) return state == Trip::State::stuck;
    if (world.kind_at(slot).speed * stuck_s >= headway_m) return false;
    return (world.now() + 1 - world.activities[slot].began) % world.rules->ticks(stuck_s) == 0;
}

void send_to_resolve(World& world, Slot slot, Finished& finished) {
    const Activity& activity = world.activities[slot];
    const Intent& intent = activity.intent;
    if (intent.action == builtin::move && intent.has_position)
        return end_activity(world, slot, Result::done, finished.action_results);
    finished.attempts.push_back({{slot, world.scene.bodies[slot].id, intent.action,
                                  reaches_for_target(intent.action) ? intent.target : invalid_entity, intent.option,
                                  false, activity.began == world.now()},
                                 intent.seed});
    close_activity(world, slot);
}

}  // namespace

Ticks duration_of(const Rulebook& rules, ActionId action, KindId target_kind) {
    return action == builtin::use && target_kind != none<KindId> ? rules.kinds[target_kind].use_time
                                                                 : rules.actions[action].duration;
}

void adopt(World& world, Slot slot, const Intent& intent, float think_rate) {
    if (intent.action == builtin::work && keeps_task(world, slot, intent)) return;
    Activity& activity = world.activities[slot];
    Trip& trip = world.trips[slot];
    const bool goes_on = activity.stage != Stage::over && !intent.is_new && activity.intent.action == intent.action;
    const bool same_goal = activity.intent.goal == intent.goal && activity.intent.target_speed == intent.target_speed;
    activity.intent = intent;
    activity.target_seen_at = world.now() - intent.target_age;
    if (!goes_on) {
        activity.stage = Stage::approach;
        activity.began = world.now();
        trip.set_out(aim_of(activity), intent.action == builtin::steer ? Vec2{} : intent.goal);
    } else if (trip.aim == Trip::Aim::away ||
               (trip.aim == Trip::Aim::position && (!same_goal || trip.state == Trip::State::arrived))) {
        trip.goal = intent.goal;
        trip.needs_plan = true;
    }
    if (trip.aim == Trip::Aim::position && trip.needs_plan) set_distances(world, slot, think_rate);
}

void carry_on(World& world, Slot slot, Finished& finished) {
    Activity& activity = world.activities[slot];
    const Intent& intent = activity.intent;
    const Trip& trip = world.trips[slot];
    Body& body = world.scene.bodies[slot];
    body.action = intent.action;
    body.target = intent.target;
    if (activity.stage == Stage::over || intent.action == builtin::work) return;

    if (activity.stage == Stage::approach) {
        if (is_stuck(world, slot))
            finished.problem_reports.push_back({Problem::stuck, body.kind, intent.option, body.id});
        if (trip.state == Trip::State::stuck || trip.state == Trip::State::no_path)
            return end_activity(world, slot, Result::unreachable, finished.action_results);
        if (is_endless(intent.action) || !is_in_range(world, slot)) return;
        activity.stage = Stage::perform;
        activity.due = after(world.now(), duration_of(*world.rules, intent.action, intent.target_kind));
    }
    if (intent.target != invalid_entity && !intent.has_position)
        body.heading = direction_or(intent.look_at - body.position, body.heading);
    if (world.now() >= activity.due) send_to_resolve(world, slot, finished);
}

}  // namespace hearsay
