#pragma once

#include "world/world.hpp"

namespace hearsay {

/// The terrain that paths are planned on.
const Terrain& terrain_with_doors_open(const World& world);

/// The map as it was loaded, with no dynamic obstacles.
const Terrain& static_terrain(const World& world);

}  // namespace hearsay
