#pragma once

#include "world/world.hpp"

namespace hearsay {

/// Brings each carried item to where its holder now is.
void carry_items(World& world);

/// Rebuilds the scene's spatial grids: `moving` on every call, and `still` after enough changes.
void update_grids(World& world, std::vector<SpatialGrid::Entry>& scratch, const ParallelFor& parallel_for);

/// Rebuilds the far grid, with each entity where it now is.
void sort_far_grid(World& world, std::vector<SpatialGrid::Entry>& scratch, const ParallelFor& parallel_for);

/// Rebuilds the moving and still grids, as after a change of map.
void rebuild_grids(World& world);

/// Makes the slots of despawned entities reusable. Call it only after the publish phase.
void free_vacated_slots(World& world);

}  // namespace hearsay
