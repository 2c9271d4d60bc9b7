#pragma once

#include "world/world.hpp"

namespace hearsay {

/// The ground that paths are planned on.
const Terrain& terrain_with_doors_open(const World& world);

/// The map as it was loaded, with nothing shut.
const Terrain& static_terrain(const World& world);

}  // namespace hearsay
