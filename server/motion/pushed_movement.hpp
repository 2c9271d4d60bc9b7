#pragma once

#include "world/world.hpp"

namespace hearsay {

/// After the bodies have walked: puts each that is being pushed where this tick's share of its push takes it.
void advance_pushes(World& world);

}  // namespace hearsay
