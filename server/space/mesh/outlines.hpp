#pragma once

#include "space/mesh/mesh_terrain.hpp"

namespace hearsay {

/// What lies past an edge: more ground, something that stops walking only, or something that stops sight too.
enum class EdgeType : uint8_t { ground, drop, wall };

/// A polygon of the navigation mesh, for drawing.
struct PolygonOutline {
    std::vector<Vec3> corners;
    std::vector<EdgeType> edge_types;  ///< The edge from each corner to the next.
    uint8_t terrain = 0;
    float lowest_m = 0;
    bool in_largest_region = false;
};

/// It leaves `in_largest_region` false.
PolygonOutline outline_of(const MeshTerrain& ground, const NavPolygon& polygon);

/// Lowest first, so that what is drawn later covers what is under it.
std::vector<PolygonOutline> outlines_of(const MeshTerrain& ground);

/// The outline of what can be seen from a position: the distance to a wall, or else `reach_m`, in `count` even steps
/// round the circle. Ground that rises is no wall, so sight goes on over it.
std::vector<float> wall_distances(const MeshTerrain& ground, Position position, float reach_m, int count);

}  // namespace hearsay
