#pragma once

#include "world/world.hpp"

namespace hearsay {

/// The ground that paths are planned on.
const Terrain& ground_with_doors_open(const World& world);

/// The map as it was loaded, with nothing shut.
const Terrain& bare_map(const World& world);

}  // namespace hearsay
