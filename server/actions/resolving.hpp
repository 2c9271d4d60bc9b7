#pragma once

#include "model/mind_reader.hpp"
#include "world/world.hpp"

namespace hearsay {

/// Whether the target truly exists, within the action's range and with no wall between.
bool can_reach(const World& world, Slot slot, ActionId action, Slot target);

/// Checks the attempt against the truth, commits it if it stands, and reports the result. `gaze` is the actor's.
void resolve(World& world, const MindReader& minds, const Attempt& attempt, Gaze gaze);

}  // namespace hearsay
