#pragma once

#include "model/mind_reader.hpp"
#include "world/world.hpp"

namespace hearsay {

/// Applies the `every` effects that are due on this tick.
void apply_periodic_effects(World& world, const MindReader& minds);

}  // namespace hearsay
