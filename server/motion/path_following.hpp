#pragma once

#include "world/world.hpp"

namespace hearsay {

/// Moves one body through one tick of its move, apart from the others. It reads them only in the scene's grid and
/// writes only its own slot, so all may walk at once.
void walk(World& world, Slot slot, std::vector<Slot>& path_requests);

}  // namespace hearsay
