#pragma once

#include "model/mind_reader.hpp"
#include "world/world.hpp"

namespace hearsay {

void start_cooldown(World& world, Slot slot, ActionId action, Ticks cooldown);
bool is_cooling_down(const World& world, Slot slot, ActionId action);

/// Validates the attempt against the true state, and commits it if it passes. `view_cone` is the actor's. `seed` is for
/// the action's `if`.
Result try_action(World& world, const MindReader& minds, const Attempt& attempt, ViewCone view_cone, uint32_t seed = 0);

/// Tries the action, and reports the result; or for an external one, leaves that to a host.
void resolve(World& world, const MindReader& minds, const Attempt& attempt, ViewCone view_cone, uint32_t seed);

}  // namespace hearsay
