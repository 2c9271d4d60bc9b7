#include "actions/activity.hpp"

#include <algorithm>

#include "actions/reach.hpp"
#include "actions/task_execution.hpp"
#include "core/optional_if.hpp"
#include "world/lifecycle.hpp"

namespace hearsay {
namespace {

using Stage = Activity::Stage;

/// How far the target may have moved from its believed position after that many more ticks.
float slip_after(const World& world, const Intent& intent, Tick ticks) {
    return intent.target_speed * world.tick_s * static_cast<float>(ticks);
}

void set_distances(World& world, Slot slot, float think_rate) {
    const Intent& intent = world.activities[slot].intent;
    const Kind& kind = world.kind_at(slot);
    MoveState& move_state = world.move_states[slot];
    move_state.ends_on_touch = !intent.has_position && intent.goal == intent.look_at;
    const ActionTraits& traits = world.rules->traits_of(intent.action);
    if (intent.is_searching) {
        move_state.ends_on_touch = false;
        move_state.stop_m = near_enough_m / 2;
        move_state.reach_m = std::max(near_enough_m, 1.5F * kind.radius_m);
    } else if (traits.uses_smart_object || (traits.travels() && intent.has_position)) {
        move_state.stop_m = on_the_spot_m;
        move_state.reach_m = std::max(near_enough_m, traits.travels() ? 1.5F * kind.radius_m : 0);
    } else if (traits.travels()) {
        move_state.stop_m = touching_distance(world, slot, intent.target_kind);
        move_state.reach_m = move_state.stop_m + arrival_m;
    } else {
        // When following a moving target, it stops close enough to be in range still at its next think.
        move_state.reach_m = range_of(world, slot, intent.action,
                                      traits.aims && intent.has_position ? none<KindId> : intent.target_kind);
        const float slip_m = intent.target_speed * (1 / (think_rate > 0 ? think_rate : kind.think_rate) + world.tick_s);
        move_state.stop_m = std::max(move_state.reach_m - slip_m, std::min(on_the_spot_m, move_state.reach_m));
    }
    Approach approach{intent.goal, move_state.stop_m, move_state.reach_m};
    if (world.rules->uses.solid && !intent.has_position && !intent.is_searching) {
        approach = allowing_for_solid(world, slot, intent.target_kind, approach);
    } else if (!world.rules->uses.blocks) {
        return;
    }
    if (move_state.ends_on_touch) approach = allowing_for_tile(world, slot, intent.target_kind, approach);
    move_state.goal = approach.goal;
    move_state.stop_m = approach.stop_m;
    move_state.reach_m = approach.reach_m;
}

MoveState::MoveMode move_mode_of(const Activity& activity, const ActionTraits& traits) {
    using Mode = MoveState::MoveMode;
    const bool has_goal = activity.intent.has_position || activity.intent.target != invalid_entity;
    switch (traits.movement) {
        case ActionTraits::Movement::approach:
        case ActionTraits::Movement::travel:
            return activity.may_walk && has_goal ? Mode::position : Mode::stay;
        case ActionTraits::Movement::flee:
            return Mode::away;
        case ActionTraits::Movement::wander:
            return Mode::anywhere;
        case ActionTraits::Movement::steer:
            return Mode::steer;
        case ActionTraits::Movement::none:
            break;
    }
    return Mode::stay;
}

/// Whether to begin the duration. An instant action allows for how far the target may have moved since it was seen.
bool is_in_range(const World& world, Slot slot, const ActionTraits& traits) {
    const Activity& activity = world.activities[slot];
    const Intent& intent = activity.intent;
    const MoveState& move_state = world.move_states[slot];
    if (move_state.mode != MoveState::MoveMode::position || move_state.state == MoveState::State::arrived) return true;
    if (traits.travels() || traits.uses_smart_object) return false;
    const Position position = world.scene.bodies[slot].position;
    float range_m = move_state.reach_m;
    if (length_squared(position - move_state.goal) > square(range_m)) return false;
    if (intent.target_speed > 0 && world.duration_at(slot) == 0) {
        const float min_m = std::min(range_m, touching_distance(world, slot, intent.target_kind));
        range_m = std::max(range_m - slip_after(world, intent, world.now() + 1 - activity.target_seen_at), min_m);
    }
    return world.rules->metric.squared(position, move_state.goal) <= square(range_m) &&
           world.terrain->line_of_sight(position, intent.goal);
}

/// A body that is only very slow is reported as often as a blocked one, but keeps walking.
bool is_stuck(const World& world, Slot slot) {
    const MoveState::State state = world.move_states[slot].state;
    if (state != MoveState::State::walking) return state == MoveState::State::stuck;
    if (world.kind_at(slot).speed * stuck_s >= min_progress_m) return false;
    return (world.now() + 1 - world.activities[slot].began) % world.rules->ticks(stuck_s) == 0;
}

void end_search_leg_on_arrival(World& world, Slot slot, WorkerResults& results) {
    if (world.move_states[slot].state != MoveState::State::arrived) return;
    Body& body = world.scene.bodies[slot];
    body.heading = direction_or(world.activities[slot].intent.look_at - body.position, body.heading);
    end_activity(world, slot, Result::out_of_range, results.action_results);
}

void send_to_resolve(World& world, Slot slot, WorkerResults& results) {
    const Activity& activity = world.activities[slot];
    const Intent& intent = activity.intent;
    const ActionTraits& traits = world.rules->traits_of(intent.action);
    if (traits.ending == ActionTraits::Ending::arrival && intent.has_position)
        return end_activity(world, slot, Result::done, results.action_results);
    results.attempts.push_back({{slot, world.scene.bodies[slot].id, intent.action,
                                 traits.reaches_for_target() ? intent.target : invalid_entity, intent.option, false,
                                 activity.began == world.now(), false, optional_if(traits.aims, intent.look_at),
                                 world.numbers_at(slot, intent.action)},
                                intent.seed});
    close_activity(world, slot);
}

}  // namespace

void adopt_intent(World& world, Slot slot, const Intent& intent, float think_rate) {
    const ActionTraits& traits = world.rules->traits_of(intent.action);
    if (traits.runs_task() && keeps_task(world, slot, intent)) return;
    Activity& activity = world.activities[slot];
    MoveState& move_state = world.move_states[slot];
    const bool goes_on = goes_on_with(activity, intent);
    // The aim is fixed once the duration has begun, so that it can be dodged.
    if (traits.aims && goes_on && activity.stage == Stage::perform) return;
    const bool same_goal = activity.intent.goal == intent.goal && activity.intent.target_speed == intent.target_speed &&
                           activity.intent.is_searching == intent.is_searching;
    activity.intent = intent;
    activity.target_seen_at = world.now() - intent.target_age;
    if (!goes_on) {
        activity.stage = Stage::approach;
        activity.began = world.now();
        if (intent.target == world.scene.bodies[slot].id && !intent.has_position && traits.reaches_for_target())
            return move_state.start_move(MoveState::MoveMode::stay, intent.goal);
        move_state.start_move(move_mode_of(activity, traits), traits.steers() ? Position{} : intent.goal);
    } else if (move_state.mode == MoveState::MoveMode::away ||
               (move_state.mode == MoveState::MoveMode::position &&
                (!same_goal || move_state.state == MoveState::State::arrived))) {
        move_state.goal = intent.goal;
        move_state.needs_plan = true;
    }
    if (move_state.mode == MoveState::MoveMode::position && move_state.needs_plan)
        set_distances(world, slot, think_rate);
}

void advance_activity(World& world, Slot slot, WorkerResults& results) {
    Activity& activity = world.activities[slot];
    const Intent& intent = activity.intent;
    const MoveState& move_state = world.move_states[slot];
    Body& body = world.scene.bodies[slot];
    body.action = intent.action;
    body.target = intent.target;
    if (activity.stage == Stage::over) return;
    const ActionTraits& traits = world.rules->traits_of(intent.action);
    if (traits.runs_task()) return;

    if (activity.stage == Stage::approach) {
        if (is_stuck(world, slot))
            results.problem_reports.push_back({Problem::stuck, body.kind, intent.option, body.id});
        if (move_state.state == MoveState::State::stuck || move_state.state == MoveState::State::no_path)
            return end_activity(world, slot, Result::unreachable, results.action_results);
        if (intent.is_searching) return end_search_leg_on_arrival(world, slot, results);
        if (traits.is_endless() || !is_in_range(world, slot, traits)) return;
        activity.stage = Stage::perform;
        activity.due = after(world.now(), world.duration_at(slot));
    }
    if (traits.aims || (intent.target != invalid_entity && intent.target != body.id && !intent.has_position))
        body.heading = direction_or(intent.look_at - body.position, body.heading);
    if (world.now() >= activity.due) send_to_resolve(world, slot, results);
}

}  // namespace hearsay
