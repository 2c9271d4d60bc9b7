#pragma once

#include "model/command.hpp"
#include "model/mind_reader.hpp"
#include "world/world.hpp"

namespace hearsay {

/// Whether the running action waits for a host's answer.
inline bool awaits_answer(const Activity& activity) {
    return activity.stage == Activity::Stage::perform && activity.due == never;
}

bool has_open_intent(const World& world, EntityId actor, ActionId action);

/// For an external action that has passed its checks: lists it for hosts, and has the actor wait.
void ask_hosts(World& world, const Attempt& attempt, const ActionNumbers& numbers, uint32_t seed);

/// An accepted success is final, since the host then acts on it. So it is refused if the action's `if` is false.
CommandResult take_answer(World& world, const MindReader& minds, const command::Answer& answer);

/// Ends the intents that have been answered, have run out of time, or whose `if` has turned false.
void resolve_intents(World& world, const MindReader& minds);

}  // namespace hearsay
