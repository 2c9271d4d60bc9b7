#pragma once

#include "model/terrain_queries.hpp"
#include "world/world.hpp"

namespace hearsay {

/// The view of the map in which that body stands and moves.
inline const Terrain& terrain_at_slot(const World& world, Slot slot) {
    return terrain_for(*world.terrain, world.kind_at(slot));
}

/// The terrain that paths are planned on.
const Terrain& terrain_with_doors_open(const World& world);
/// Its view for that body.
inline const Terrain& terrain_with_doors_open(const World& world, Slot slot) {
    return terrain_for(terrain_with_doors_open(world), world.kind_at(slot));
}

/// The map as it was loaded, with no dynamic obstacles.
const Terrain& static_terrain(const World& world);

}  // namespace hearsay
