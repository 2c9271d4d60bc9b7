#pragma once

#include "model/mind_reader.hpp"
#include "world/world.hpp"

namespace hearsay {

void start_cooldown(World& world, Slot slot, ActionId action);

/// Whether the target truly exists, within the action's range and with no wall between.
bool can_reach(const World& world, Slot slot, ActionId action, Slot target);

/// Checks the attempt against the truth, and commits it if it stands. `gaze` is the actor's.
Result try_action(World& world, const MindReader& minds, const Attempt& attempt, Gaze gaze);

/// Tries the action, and reports the result; or for an external one, leaves that to a host.
void resolve(World& world, const MindReader& minds, const Attempt& attempt, Gaze gaze);

}  // namespace hearsay
