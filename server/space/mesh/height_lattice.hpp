#pragma once

#include "space/mesh/mesh_terrain.hpp"

namespace hearsay {

/// How far the true ground lies above the fan of triangles between a polygon's corners. With it a client follows hills
/// and stairs without the level's own triangles. welcome.proto gives the order of the offsets.
struct HeightLattice {
    int subdivisions = 0;  ///< 0 where the triangles are the ground.
    std::vector<int32_t> offsets_cm;
    size_t lookups = 0;  ///< The heights that were looked up to make it.
};

/// `corners` are the polygon's, at their true heights.
HeightLattice height_lattice(const MeshTerrain& ground, const NavPolygon& polygon, std::span<const Vec3> corners);

}  // namespace hearsay
