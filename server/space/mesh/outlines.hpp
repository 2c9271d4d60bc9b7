#pragma once

#include "space/mesh/mesh_terrain.hpp"

namespace hearsay {

/// What lies past an edge: more ground, something that stops walking only, or something that stops sight too.
enum class EdgeType : uint8_t { ground, drop, wall };

/// A polygon of the navigation mesh, for drawing.
struct PolygonOutline {
    std::vector<Vec3> corners;
    std::vector<EdgeType> edge_types;  ///< The edge from each corner to the next.
    float lowest_m = 0;
    bool in_largest_region = false;
};

/// Lowest first, so that what is drawn later covers what is under it.
std::vector<PolygonOutline> outlines_of(const MeshTerrain& ground);

}  // namespace hearsay
