#pragma once

#include "core/terrain_types.hpp"
#include "space/mesh/level_geometry.hpp"

namespace hearsay {

/// The terrain of each triangle: that of its material, or else of its innermost node that has one. Empty when the map
/// names none. Throws InputError for a name that the level does not have.
std::vector<TerrainId> terrains_of_triangles(const LevelGeometry& geometry, const TerrainTypes& types);

}  // namespace hearsay
