#pragma once

#include "core/parallel_for.hpp"
#include "world/world.hpp"

namespace hearsay {

/// The broad phase of collision detection. Sets World::broad_phase, and World::nearby for the moving grid.
void find_neighbours(World& world, const ParallelFor& parallel_for);

/// Its kernel, for entries [first, last) and bodies of the usual size and speed. In cell order this is far cheaper than
/// a search for each body, and most bodies have no neighbour.
void mark_neighbours(World& world, uint32_t first, uint32_t last);

}  // namespace hearsay
