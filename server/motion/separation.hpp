#pragma once

#include "world/world.hpp"

namespace hearsay {

/// For a body that is not walking: sets its World::avoided_steps if it must move out of an overlap, and returns whether
/// it did. One that was placed on settled bodies lists them in `unsettled`, so that they make room too.
bool separate(World& world, Slot slot, NeighbourMask nearby, std::vector<Slot>& unsettled);

}  // namespace hearsay
