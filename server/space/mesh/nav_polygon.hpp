#pragma once

#include <array>
#include <span>

#include "space/mesh/nav_tile.hpp"
#include "space/mesh/plan_view.hpp"
#include "space/mesh/triangle_bvh.hpp"

namespace hearsay {

/// A convex polygon of the navmesh. Its corners run clockwise.
struct NavPolygon {
    Aabb3 bounds;
    std::array<Vec3, BakedPolygon::max_corners> all_corners;
    uint32_t corner_count = 0;
    uint32_t ref = 0;             ///< Its index in `NavMesh::polygons`.
    uint32_t region = 0;          ///< Its connected component.
    uint32_t boundary_edges = 0;  ///< A bit for each edge that has no neighbouring polygon.
    uint8_t terrain = 0;          ///< The id of its terrain. Plain floor is 0.
    /// It is the only storey there, and its height is the level's own. It may span hills, so only its corners are on
    /// the ground.
    bool is_open_land = false;

    std::span<const Vec3> corners() const { return {all_corners.data(), corner_count}; }
    /// The closest point in 2D: the point itself when it lies inside.
    Vec2 nearest_to(Vec2 point) const { return nearest_in_polygon(corners(), point); }
};

/// The way from a polygon into a neighbour, across all or part of an edge. The neighbour has one that leads back.
struct NavEdge {
    uint32_t to = 0;           ///< The neighbour's ref.
    uint32_t edge = 0;         ///< Edge `n` runs from corner `n` to the next.
    float begin = 0, end = 1;  ///< The shared part, as fractions of the edge.
};

/// The shared part of an edge. For one who leaves the polygon, with y up, `from` is on the left.
struct NavPortal {
    Vec3 from, to;
};

/// A point of a polygon as seen from above. Most queries need no height, which is slow to find.
struct NavSpot {
    const NavPolygon* polygon = nullptr;
    Vec2 point;
};

/// A point on the navigation mesh. Its height is the mesh's, which only follows the level's roughly.
struct NavPoint {
    const NavPolygon* polygon = nullptr;
    Vec3 point;
};

}  // namespace hearsay
