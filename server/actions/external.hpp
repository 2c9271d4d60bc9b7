#pragma once

#include "model/command.hpp"
#include "world/world.hpp"

namespace hearsay {

/// Whether the action in hand waits for a host's answer.
inline bool awaits_answer(const Activity& activity) {
    return activity.stage == Activity::Stage::perform && activity.due == never;
}

bool has_open_intent(const World& world, EntityId actor, ActionId action);

/// For an external action that has passed its checks: lists it for hosts, and has the actor wait.
void ask_hosts(World& world, const Attempt& attempt);

CommandResult take_answer(World& world, const command::Answer& answer);

/// Ends the intents that have been answered, or have run out of time.
void settle_intents(World& world);

}  // namespace hearsay
