#include "actions/orders.hpp"

#include <algorithm>

#include "actions/action_numbers.hpp"
#include "actions/action_resolution.hpp"
#include "actions/activity.hpp"
#include "actions/concealment.hpp"
#include "actions/conditions.hpp"
#include "actions/external.hpp"
#include "actions/reach.hpp"
#include "core/optional_if.hpp"
#include "model/terrain_queries.hpp"
#include "world/detail.hpp"
#include "world/lifecycle.hpp"

namespace hearsay {
namespace {

using By = command::Order::By;

/// `id` may be an alias, which the intent then keeps.
void point_at(const World& world, EntityId id, Intent& intent) {
    const Slot target = world.scene.slot_of(id);
    const Body other = world.scene.body_now(target);
    intent.target = id;
    intent.target_kind = world.scene.ref_under(id).kind;
    if (!intent.has_position || !world.rules->traits_of(intent.action).aims) intent.look_at = other.position;
    intent.target_speed = other.velocity == Vec2{} ? 0 : world.kind_at(target).speed;
    if (intent.has_position) return;
    intent.goal = other.position;
    if (world.rules->traits_of(intent.action).uses_smart_object && other.holder == no_slot)
        intent.goal = standing_position(*world.terrain, world.kind_at(target), other.position, other.heading);
}

CommandResult check_arguments(const World& world, const command::Order& order, ActionId action) {
    const ActionTraits& traits = world.rules->traits_of(action);
    if (!traits.is_performed()) return {Refusal::not_allowed, order.action + " cannot be ordered"};
    if (traits.runs_task() && world.rules->tasks.size() == 0)
        return {Refusal::not_allowed, "this world has no `tasks` to work at"};
    if (order.to && !is_finite(*order.to)) return {Refusal::invalid, "the place is not a number"};
    const bool takes_position = traits.travels() || traits.flees();
    if (order.target == invalid_entity && (takes_position ? !order.to : traits.needs_target))
        return {Refusal::invalid, order.action + (takes_position ? " needs a target or a place" : " needs a target")};
    if (traits.aims && order.target == invalid_entity && !order.to)
        return {Refusal::invalid, order.action + " needs a point to aim at, or a target"};
    if (order.by != By::player) return {};
    const std::optional<Players>& players = world.rules->players;
    const bool listed = players && std::ranges::find(players->can, action) != players->can.end();
    if (!listed && !traits.any_player_may)
        return {Refusal::not_allowed, order.action + " is not among the actions in players.can"};
    // Following a target would give away where it is when out of view.
    if (takes_position && order.target != invalid_entity)
        return {Refusal::invalid, "a player moves by places, not targets"};
    return {};
}

uint32_t seed_of_order(const World& world, const command::Order& order, ActionId action) {
    return repeats_running_order(world, order) ? world.activities[world.scene.slot_of(order.entity)].intent.seed
                                               : seed_of_new_order(world, order.entity, action, order.target);
}

CommandResult check_moment(const World& world, const MindReader& minds, const command::Order& order, Slot slot,
                           ActionId action, float range_m) {
    if (world.rules->traits_of(action).steers() && !(world.entity_flags[slot].thinks && world.kind_at(slot).steering))
        return {Refusal::not_allowed, "only an agent whose kind has `steering` can steer"};
    const Slot target = slot_of_ordered_target(world, slot, order.target);
    if (order.by == By::player && order.target != invalid_entity &&
        (target == no_slot || !can_reach(world, slot, action, target, range_m)))
        return {Refusal::out_of_range, "the target is not within reach"};
    if (order.by == By::player && world.rules->traits_of(action).aims && order.to &&
        !can_reach_point(world, slot, *order.to, range_m))
        return {Refusal::out_of_range, "the point is not within reach"};
    if (order.target != invalid_entity && target == no_slot) return no_such_entity(order.target);
    const auto is_queued = [&](const Attempt& attempt) { return attempt.slot == slot && attempt.action == action; };
    const Action& rule = world.rules->actions[action];
    // Rate limit: each instant action once per tick, or a player could fire as fast as commands can be sent.
    if (is_cooling_down(world, slot, action) ||
        ((rule.cooldown > 0 || order.by == By::player) && std::ranges::any_of(world.attempts, is_queued)))
        return {Refusal::cooling_down, order.action + " is on cooldown"};
    if (has_open_intent(world, order.entity, action))
        return {Refusal::cooling_down, "the last " + order.action + " still waits for a host's answer"};
    const ActionInstance start{slot, action, world.scene.ref_under(order.target), none<OptionId>,
                               seed_of_order(world, order, action)};
    return condition_holds(world, minds, start, ActionPhase::running) ? CommandResult{} : false_condition(rule);
}

/// Interrupts the running action to make way for an order.
void interrupt(World& world, Slot slot) {
    wake(world, slot);
    end_activity(world, slot, Result::interrupted, world.tick_events.action_results);
    world.activities[slot] = {};
    world.entity_flags[slot].needs_update = true;
    world.index_flags(slot);
}

bool may_walk_for(const command::Order& order, const ActionTraits& traits) {
    return traits.travels() || order.by == By::host;
}

std::optional<Position> position_for(const command::Order& order, const ActionTraits& traits) {
    return order.target == invalid_entity || traits.travels() || traits.aims ? order.to : std::nullopt;
}

/// Continues the last order's move in the new one, so that the body does not stop to wait for a path, and a goal that
/// drifts does not cost a search on each tick.
void continue_move(MoveState& move_state, MoveState before, DistanceMetric metric) {
    constexpr float drift_m = 1;
    if (move_state.mode != before.mode || (before.state != MoveState::State::walking && !before.wants_path)) return;
    if (metric(before.goal, move_state.goal) > drift_m || before.reach_m != move_state.reach_m) {
        before.waypoints.clear();
        before.stalled_ticks = 0;
    }
    before.goal = move_state.goal;
    before.stop_m = move_state.stop_m;
    before.reach_m = move_state.reach_m;
    before.ends_on_touch = move_state.ends_on_touch;
    before.needs_plan = true;
    move_state = std::move(before);
}

}  // namespace

CommandResult no_such_entity(EntityId id) {
    return {Refusal::no_such_entity, "no entity has the id " + std::to_string(raw(id))};
}

bool repeats_running_order(const World& world, const command::Order& order) {
    const Slot slot = world.scene.slot_of(order.entity);
    if (slot == no_slot) return false;
    const Activity& activity = world.activities[slot];
    const Intent& in_hand = activity.intent;
    const ActionTraits& traits = world.rules->traits_of(in_hand.action);
    if (!activity.ordered || world.rules->actions[in_hand.action].name != order.action ||
        activity.may_walk != may_walk_for(order, traits))
        return false;
    if (traits.runs_task()) {
        // Once it holds a task, its target is whatever the present step leads to.
        const bool has_task = world.scene.bodies[slot].task != none<TaskId>;
        return order.target == invalid_entity ||
               order.target == (has_task ? world.tasks.reservations[slot].subject : in_hand.target);
    }
    return order.target == in_hand.target &&
           position_for(order, traits) == optional_if(in_hand.has_position, in_hand.goal);
}

CommandResult give_order(World& world, const MindReader& minds, const command::Order& order) {
    const Slot slot = world.scene.slot_of(order.entity);
    if (slot == no_slot) return no_such_entity(order.entity);
    const ActionId action = world.rules->actions.find(order.action);
    if (action == none<ActionId>) return no_such_name("action", order.action, world.rules->actions);
    if (CommandResult result = check_arguments(world, order, action); !result.ok()) return result;
    const ActionNumbers numbers = work_out_numbers(world, minds, slot, action, world.problem_reports);
    if (CommandResult result = check_moment(world, minds, order, slot, action, numbers.range_m); !result.ok())
        return result;
    if (repeats_running_order(world, order)) return {};

    const ActionTraits& traits = world.rules->traits_of(action);
    Intent intent{.action = action, .is_new = true, .seed = seed_of_order(world, order, action)};
    intent.has_position = position_for(order, traits).has_value();
    if (intent.has_position) intent.goal = *order.to;
    if (intent.has_position && traits.aims) intent.look_at = *order.to;
    if (order.target != invalid_entity) point_at(world, order.target, intent);
    const bool may_walk = may_walk_for(order, traits);

    MoveState before = world.activities[slot].ordered ? world.move_states[slot] : MoveState{};
    interrupt(world, slot);
    const bool takes_time =
        traits.uses_smart_object ? world.rules->kinds[intent.target_kind].use_time > 0 : numbers.duration > 0;
    if (!may_walk && traits.takes_effect() && !takes_time) {
        world.attempts.push_back({.slot = slot,
                                  .actor = order.entity,
                                  .action = action,
                                  .target = traits.reaches_for_target() ? order.target : invalid_entity,
                                  .aim = optional_if(traits.aims, intent.look_at),
                                  .numbers = numbers});
        return {};
    }
    if (world.rules->actions[action].varies) world.varying_numbers[slot] = numbers;
    // A player's `idle` only stops the avatar, and so is over at once.
    world.activities[slot] = {.ordered = true, .may_walk = may_walk};
    adopt_intent(world, slot, intent);
    continue_move(world.move_states[slot], std::move(before), world.terrain->metric());
    if (order.by == By::player && traits.does_nothing)
        end_activity(world, slot, Result::done, world.tick_events.action_results);
    if (order.target != invalid_entity) world.followers.insert(slot);
    if (traits.runs_task()) world.followers.erase(slot);  // Its task steers it.
    return {};
}

CommandResult order_step(World& world, const command::Step& step) {
    const Slot slot = world.scene.slot_of(step.entity);
    if (slot == no_slot) return no_such_entity(step.entity);
    const float size = length(step.direction);
    if (!std::isfinite(size)) return {Refusal::invalid, "the direction is not a number"};
    const Activity& activity = world.activities[slot];
    if (!activity.ordered || activity.may_walk || !world.rules->traits_of(activity.intent.action).allows_steps)
        interrupt(world, slot);
    world.move_states[slot].start_move(MoveState::MoveMode::step,
                                       Position::at(size > 1 ? step.direction * (1 / size) : step.direction, 0));
    return {};
}

CommandResult move_puppet(World& world, const command::MovePuppet& move) {
    const Slot slot = world.scene.slot_of(move.entity);
    if (slot == no_slot) return no_such_entity(move.entity);
    if (world.entity_flags[slot].controller != Controller::host)
        return {Refusal::not_allowed, "the entity is not a puppet"};
    if (!world.terrain->bounds().contains(move.position.flat()))
        return {Refusal::invalid, "the place is not on the map"};
    if (!std::isfinite(length(move.velocity) + move.facing_degrees.value_or(0)))
        return {Refusal::invalid, "the velocity or the facing is not a number"};
    interrupt(world, slot);
    relocate(world, slot, move.position);
    Body& body = world.scene.bodies[slot];
    body.heading =
        move.facing_degrees ? exact::direction(*move.facing_degrees) : direction_or(move.velocity, body.heading);
    world.move_states[slot].start_move(MoveState::MoveMode::glide, Position::at(move.velocity, 0));
    world.move_states[slot].until = world.now() + world.rules->tick_rate;
    return {};
}

CommandResult apply_puppet_act(World& world, const command::PuppetAct& act) {
    const Slot slot = world.scene.slot_of(act.entity);
    if (slot == no_slot) return no_such_entity(act.entity);
    if (world.entity_flags[slot].controller != Controller::host)
        return {Refusal::not_allowed, "the entity is not a puppet"};
    if (act.target != invalid_entity && world.scene.slot_of(act.target) == no_slot) return no_such_entity(act.target);
    const ActionId action = world.rules->actions.find(act.action);
    if (action == none<ActionId>) return no_such_name("action", act.action, world.rules->actions);
    if (const ActionTraits& traits = world.rules->traits_of(action); !traits.takes_effect() || !traits.is_performed())
        return {Refusal::not_allowed, act.action + " has no effect to apply"};
    Attempt attempt{.slot = slot, .actor = act.entity, .action = action, .target = act.target, .unchecked = true};
    if (world.rules->traits_of(action).aims) {
        if (act.aim ? !is_finite(*act.aim) : act.target == invalid_entity)
            return {Refusal::invalid, act.action + " needs a point to aim at, or a target"};
        attempt.aim = act.aim ? *act.aim : world.scene.position_of(world.scene.slot_of(act.target));
    }
    world.attempts.push_back(attempt);
    return {};
}

void track_ordered_targets(World& world) {
    std::erase_if(world.followers, [&](Slot slot) {
        const Activity& activity = world.activities[slot];
        if (!activity.ordered || activity.intent.target == invalid_entity || awaits_answer(activity)) return true;
        if (world.rules->traits_of(activity.intent.action).aims && activity.stage == Activity::Stage::perform)
            return true;
        wake(world, slot);
        if (slot_of_ordered_target(world, slot, activity.intent.target) == no_slot) {
            end_activity(world, slot, Result::absent, world.tick_events.action_results);
            return true;
        }
        Intent intent = activity.intent;
        intent.is_new = false;
        point_at(world, intent.target, intent);
        adopt_intent(world, slot, intent);
        return false;
    });
}

}  // namespace hearsay
