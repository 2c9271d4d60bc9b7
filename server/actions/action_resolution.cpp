#include "actions/action_resolution.hpp"

#include <algorithm>

#include "actions/action_hooks.hpp"
#include "actions/action_numbers.hpp"
#include "actions/concealment.hpp"
#include "actions/conditions.hpp"
#include "actions/external.hpp"
#include "actions/reach.hpp"
#include "model/terrain_queries.hpp"
#include "world/detail.hpp"
#include "world/lifecycle.hpp"

namespace hearsay {
namespace {

bool is_possible(const World& world, Slot slot, const Action& action, Slot target) {
    if (action.traits.needs_target && (target == no_slot || target == slot)) return false;
    return hooks_of(action).is_possible(world, slot, target);
}

void commit(World& world, const MindReader& minds, const Attempt& attempt, const ActionNumbers& numbers, Slot target) {
    const Slot slot = attempt.slot;
    const ActionId action = attempt.action;
    const Action& rule = world.rules->actions[action];
    const ActionHooks& hooks = hooks_of(rule);
    target = hooks.target_of(world, slot, target);
    Bindings bindings = bindings_for(world, slot, target == no_slot ? EntityRef{} : world.ref_at(target));
    bindings.aim = attempt.aim;
    // What is done to a place may miss whoever it was meant for.
    const EntityRef struck = attempt.aim ? EntityRef{} : bindings.target;
    const auto event = static_cast<uint32_t>(world.scene.events.size());
    world.scene.events.push_back({action, bindings.me.kind, struck.kind, bindings.me.id, struck.id,
                                  world.scene.bodies[slot].position, numbers.noise_m, attempt.aim});
    start_cooldown(world, slot, action, numbers.cooldown);
    if (target != no_slot && target != slot && !rule.effects.empty()) alert(world, target);
    hooks.apply({world, minds, rule, slot, target, bindings, event});
}

/// A puppet's own server has validated its actions already.
bool is_for_hosts(const World& world, const Attempt& attempt) {
    return world.rules->actions[attempt.action].external && !attempt.unchecked;
}

ActionInstance instance_of(const World& world, const Attempt& attempt, uint32_t seed) {
    return {attempt.slot, attempt.action, world.scene.ref_under(attempt.target), attempt.option, seed};
}

ActionNumbers numbers_of(World& world, const MindReader& minds, const Attempt& attempt) {
    return attempt.numbers ? *attempt.numbers
                           : work_out_numbers(world, minds, attempt.slot, attempt.action, world.problem_reports);
}

/// One that is aimed at a body reaches as far as it would for that body.
bool is_aim_in_reach(const World& world, const Attempt& attempt, Slot target, float range_m) {
    const KindId kind = target == no_slot ? none<KindId> : world.scene.bodies[target].kind;
    return !attempt.aim || attempt.unchecked ||
           can_reach_point(world, attempt.slot, *attempt.aim,
                           range_of(world, attempt.slot, attempt.action, kind, range_m));
}

Result judge(const World& world, const MindReader& minds, const Attempt& attempt, float range_m, Slot target,
             ViewCone view_cone, uint32_t seed) {
    if (is_for_hosts(world, attempt) && has_open_intent(world, attempt.actor, attempt.action))
        return Result::interrupted;
    if (!is_aim_in_reach(world, attempt, target, range_m)) return Result::out_of_range;
    if (!attempt.aim && attempt.target != invalid_entity && target == no_slot) return Result::absent;
    if (!attempt.aim && target != no_slot && !attempt.unchecked &&
        !can_reach(world, attempt.slot, attempt.action, target, range_m)) {
        const Body& body = world.scene.bodies[attempt.slot];
        const Position there = world.scene.position_of(target);
        const bool in_sight = has_in_sight(*world.terrain, body, view_cone, there);
        return in_sight ? Result::out_of_range : Result::absent;
    }
    if (!attempt.unchecked && is_cooling_down(world, attempt.slot, attempt.action)) return Result::refused;
    if (!attempt.unchecked && !world.rules->actions[attempt.action].condition.empty() &&
        !condition_holds(world, minds, instance_of(world, attempt, seed), ActionPhase::landing))
        return Result::condition_failed;
    return is_possible(world, attempt.slot, world.rules->actions[attempt.action], target) ? Result::done
                                                                                          : Result::refused;
}

}  // namespace

void start_cooldown(World& world, Slot slot, ActionId action, Ticks cooldown) {
    if (cooldown == 0) return;
    std::vector<Cooldown>& running = world.cooldowns[slot];
    std::erase_if(running, [&](const Cooldown& old) { return old.action == action || old.until <= world.now(); });
    running.push_back({action, after(world.now(), cooldown)});
}

bool is_cooling_down(const World& world, Slot slot, ActionId action) {
    return std::ranges::any_of(world.cooldowns[slot],
                               [&](const Cooldown& it) { return it.action == action && world.now() < it.until; });
}

Result try_action(World& world, const MindReader& minds, const Attempt& attempt, ViewCone view_cone, uint32_t seed) {
    if (world.scene.bodies[attempt.slot].id != attempt.actor) return Result::interrupted;
    const Slot target = attempt.option != none<OptionId> ? slot_as_perceived(world, minds, attempt.slot, attempt.target)
                                                         : slot_of_ordered_target(world, attempt.slot, attempt.target);
    const ActionNumbers numbers = numbers_of(world, minds, attempt);
    const Result result = judge(world, minds, attempt, numbers.range_m, target, view_cone, seed);
    if (result != Result::interrupted && result != Result::condition_failed && !attempt.secondary) {
        Body& body = world.scene.bodies[attempt.slot];
        body.action = attempt.action;
        body.target = attempt.target;
        if (result == Result::done && (attempt.aim || target != no_slot))
            body.heading = direction_or((attempt.aim ? *attempt.aim : world.scene.position_of(target)) - body.position,
                                        body.heading);
    }
    if (result == Result::done && world.rules->traits_of(attempt.action).takes_effect() &&
        !is_for_hosts(world, attempt))
        commit(world, minds, attempt, numbers, target);
    return result;
}

void resolve(World& world, const MindReader& minds, const Attempt& attempt, ViewCone view_cone, uint32_t seed) {
    const Result result = try_action(world, minds, attempt, view_cone, seed);
    if (result == Result::done && is_for_hosts(world, attempt))
        return ask_hosts(world, attempt, numbers_of(world, minds, attempt), seed);
    world.tick_events.action_results.push_back(
        {attempt.slot,
         {attempt.actor, attempt.action, attempt.target, result},
         attempt.option,
         attempt.secondary,
         attempt.at_once,
         result == Result::condition_failed && is_misled(world, minds, instance_of(world, attempt, seed))});
}

}  // namespace hearsay
