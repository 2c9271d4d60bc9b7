#pragma once

#include "world/world.hpp"

namespace hearsay {

/// Brings each carried item to where its holder now is.
void carry_items(World& world);

/// Sorts the entities into the scene's grids.
void update_grids(World& world, std::vector<SpatialGrid::Entry>& scratch, const ParallelFor& parallel_for);

/// Sorts everything anew, as after a change of map.
void rebuild_grids(World& world);

/// Lets the slots of those who ended be used again. Only after `publish`.
void free_vacated_slots(World& world);

}  // namespace hearsay
