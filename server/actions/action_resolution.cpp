#include "actions/action_resolution.hpp"

#include <algorithm>

#include "actions/action_hooks.hpp"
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

void commit(World& world, const MindReader& minds, Slot slot, ActionId action, Slot target) {
    const Action& rule = world.rules->actions[action];
    const ActionHooks& hooks = hooks_of(rule);
    target = hooks.target_of(world, slot, target);
    const Bindings bindings = bindings_for(world, slot, target == no_slot ? EntityRef{} : world.ref_at(target));
    const auto event = static_cast<uint32_t>(world.scene.events.size());
    world.scene.events.push_back({action, bindings.me.kind, bindings.target.kind, bindings.me.id, bindings.target.id,
                                  world.scene.bodies[slot].position});
    start_cooldown(world, slot, action);
    if (target != no_slot && target != slot && !rule.effects.empty()) alert(world, target);
    hooks.apply({world, minds, rule, slot, target, bindings, event});
}

/// A puppet's own server has validated its actions already.
bool is_for_hosts(const World& world, const Attempt& attempt) {
    return world.rules->actions[attempt.action].external && !attempt.unchecked;
}

ActionInstance instance_of(const World& world, const Attempt& attempt, uint32_t seed) {
    return {attempt.slot, attempt.action, world.ref_of(attempt.target), attempt.option, seed};
}

Result judge(const World& world, const MindReader& minds, const Attempt& attempt, Slot target, ViewCone view_cone,
             uint32_t seed) {
    if (world.scene.bodies[attempt.slot].id != attempt.actor) return Result::interrupted;
    if (is_for_hosts(world, attempt) && has_open_intent(world, attempt.actor, attempt.action))
        return Result::interrupted;
    if (attempt.target != invalid_entity && target == no_slot) return Result::absent;
    if (target != no_slot && !attempt.unchecked && !can_reach(world, attempt.slot, attempt.action, target)) {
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

void start_cooldown(World& world, Slot slot, ActionId action) {
    const Ticks cooldown = world.rules->actions[action].cooldown;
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
    const Slot target = world.scene.slot_of(attempt.target);
    const Result result = judge(world, minds, attempt, target, view_cone, seed);
    if (result != Result::interrupted && result != Result::condition_failed && !attempt.secondary) {
        Body& body = world.scene.bodies[attempt.slot];
        body.action = attempt.action;
        body.target = attempt.target;
        if (result == Result::done && target != no_slot)
            body.heading = direction_or(world.scene.position_of(target) - body.position, body.heading);
    }
    if (result == Result::done && world.rules->traits_of(attempt.action).takes_effect() &&
        !is_for_hosts(world, attempt))
        commit(world, minds, attempt.slot, attempt.action, target);
    return result;
}

void resolve(World& world, const MindReader& minds, const Attempt& attempt, ViewCone view_cone, uint32_t seed) {
    const Result result = try_action(world, minds, attempt, view_cone, seed);
    if (result == Result::done && is_for_hosts(world, attempt)) return ask_hosts(world, attempt, seed);
    world.tick_events.action_results.push_back(
        {attempt.slot,
         {attempt.actor, attempt.action, attempt.target, result},
         attempt.option,
         attempt.secondary,
         attempt.at_once,
         result == Result::condition_failed && is_misled(world, minds, instance_of(world, attempt, seed))});
}

}  // namespace hearsay
