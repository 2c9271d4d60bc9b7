#pragma once

#include "world/world.hpp"

namespace hearsay {

/// The ground that paths are planned on.
const Terrain& ground_with_doors_open(const World& world);

}  // namespace hearsay
