#pragma once

#include <algorithm>

#include "core/parallel_for.hpp"
#include "world/world.hpp"

namespace hearsay {

/// How far beyond touching a walker of that radius watches others.
inline float look_ahead_m(float radius_m) { return std::min(3 * radius_m, 2.F); }

/// The same for a body of the usual size and speed, which also watches as far as it and another can go in a tick.
inline float usual_margin_m(const World& world) {
    return std::max(look_ahead_m(world.broad_phase.usual_radius_m), 2 * world.broad_phase.usual_speed * world.tick_s);
}

/// The broad phase of collision detection. Sets World::broad_phase, and World::nearby for the moving grid.
void find_neighbours(World& world, const ParallelFor& parallel_for);

/// Its kernel, for entries [first, last) and bodies of the usual size and speed. In cell order this is far cheaper than
/// a search for each body, and most bodies have no neighbour.
void mark_neighbours(World& world, uint32_t first, uint32_t last);

/// In a world with solid bodies: makes those of up to 64 slots from `first` that the moving grid may not list look for
/// them.
void mark_unlisted(World& world, Slot first, LaneMask lanes);

/// Prefetches what avoidance reads for those slots.
void prefetch_neighbours(const World& world, Slot first, LaneMask lanes);

}  // namespace hearsay
