#include "actions/external.hpp"

#include <algorithm>

#include "actions/action_resolution.hpp"
#include "actions/conditions.hpp"
#include "world/detail.hpp"
#include "world/lifecycle.hpp"

namespace hearsay {
namespace {

/// Resumes the action as waiting, unless something else has started already. Returns whether it did.
bool hold_actor(World& world, const Attempt& attempt, EntityRef target) {
    Activity& activity = world.activities[attempt.slot];
    if (attempt.secondary || activity.stage != Activity::Stage::over) return false;
    if (attempt.option == none<OptionId>) {
        // A step or a puppet's move may have followed an instant order.
        if (world.move_states[attempt.slot].mode != MoveState::MoveMode::stay) return false;
        const Slot there = world.scene.slot_of(target.id);
        activity = {.intent = {.action = attempt.action, .target_kind = target.kind, .target = target.id},
                    .ordered = true,
                    .may_walk = false,
                    .began = world.now()};
        if (there != no_slot) activity.intent.look_at = world.scene.position_of(there);
        if (attempt.aim) activity.intent.look_at = *attempt.aim;
    }
    activity.stage = Activity::Stage::perform;
    activity.due = never;
    return true;
}

ActionInstance instance_of(const World& world, const OpenIntent& intent) {
    return {world.scene.slot_of(intent.actor), intent.action, intent.target, intent.option, intent.seed};
}

bool may_land(const World& world, const MindReader& minds, const OpenIntent& intent) {
    const ActionInstance waiting = instance_of(world, intent);
    return waiting.slot == no_slot || condition_holds(world, minds, waiting, ActionPhase::landing);
}

/// Empty while it is still waiting.
std::optional<Result> result_of(const World& world, const MindReader& minds, const OpenIntent& intent) {
    if (intent.succeeded) return *intent.succeeded ? Result::done : Result::refused;
    if (!may_land(world, minds, intent)) return Result::condition_failed;
    return world.now() < intent.expires_at ? std::nullopt : std::optional(Result::refused);
}

void resolve_intent(World& world, const MindReader& minds, const OpenIntent& intent, Result result) {
    const Slot slot = world.scene.slot_of(intent.actor);
    if (slot == no_slot) return;
    if (result == Result::done) {
        const Body body = world.scene.body_now(slot);
        const Action& action = world.rules->actions[intent.action];
        const ActionNumbers numbers = action.varies ? intent.numbers : ActionNumbers::of(action);
        const EntityRef struck = intent.aim ? EntityRef{} : intent.target;
        world.scene.events.push_back(
            {intent.action, body.kind, struck.kind, body.id, struck.id, body.position, numbers.noise_m, intent.aim});
        start_cooldown(world, slot, intent.action, numbers.cooldown);
    }
    const Activity& activity = world.activities[slot];
    const bool misled = result == Result::condition_failed && is_misled(world, minds, instance_of(world, intent));
    if (intent.owes_result) {
        world.tick_events.action_results.push_back({slot,
                                                    {intent.actor, intent.action, intent.target.id, result},
                                                    intent.option,
                                                    intent.secondary,
                                                    false,
                                                    misled});
    } else if (awaits_answer(activity) && activity.intent.action == intent.action) {
        end_activity(world, slot, result, world.tick_events.action_results);
        if (misled) world.tick_events.action_results.back().misled = true;
    }
}

}  // namespace

bool has_open_intent(const World& world, EntityId actor, ActionId action) {
    return world.intents.awaited.contains({actor, action});
}

void ask_hosts(World& world, const Attempt& attempt, const ActionNumbers& numbers, uint32_t seed) {
    const Action& action = world.rules->actions[attempt.action];
    const Slot there = world.scene.slot_of(attempt.target);
    const EntityRef target = there == no_slot ? EntityRef{} : world.ref_at(there);
    if (there != no_slot) alert(world, there);
    const uint64_t number = ++world.intents.last_number;
    const Tick expires_at = world.now() + action.timeout;
    world.intents.add(number, {.actor = attempt.actor,
                               .action = attempt.action,
                               .target = target,
                               .option = attempt.option,
                               .secondary = attempt.secondary,
                               .owes_result = !hold_actor(world, attempt, target),
                               .expires_at = expires_at,
                               .seed = seed,
                               .aim = attempt.aim,
                               .numbers = action.varies ? numbers : ActionNumbers{}});
    world.scene.due_intents.push_back({number, action.name, attempt.actor,
                                       there == no_slot ? attempt.target : target.id,
                                       world.scene.bodies[attempt.slot].position, expires_at, attempt.aim});
}

CommandResult take_answer(World& world, const MindReader& minds, const command::Answer& answer) {
    const auto found = world.intents.open.find(answer.intent);
    if (found == world.intents.open.end() || found->second.succeeded) {
        const bool was_sent = answer.intent > 0 && answer.intent <= world.intents.last_number;
        const std::string number = std::to_string(answer.intent);
        return {Refusal::invalid,
                was_sent ? "intent " + number + " has been answered already, has timed out, or has failed its `if`"
                         : "no intent has the number " + number};
    }
    if (answer.success && !may_land(world, minds, found->second))
        return false_condition(world.rules->actions[found->second.action]);
    found->second.succeeded = answer.success;
    return {};
}

void resolve_intents(World& world, const MindReader& minds) {
    std::erase_if(world.intents.open, [&](const auto& entry) {
        const OpenIntent& intent = entry.second;
        const std::optional<Result> result = result_of(world, minds, intent);
        if (!result) return false;
        world.intents.awaited.erase({intent.actor, intent.action});
        resolve_intent(world, minds, intent, *result);
        return true;
    });
}

}  // namespace hearsay
