#pragma once

#include "world/world.hpp"

namespace hearsay {

/// Path following with collision avoidance: moves one body for one tick. It reads other bodies only from the scene's
/// grid and writes only its own slot, so all may move in parallel.
void walk(World& world, Slot slot, std::vector<Slot>& path_requests);

}  // namespace hearsay
