#pragma once

#include <span>
#include <vector>

#include "space/mesh/nav_mesh.hpp"
#include "space/mesh/obstacle_box.hpp"

namespace hearsay {

/// Ground whose cost differs from its terrain's: an obstacle, at an infinite cost, or a circle that is avoided.
struct Overlay {
    Footprint footprint;
    float cost = 0;
};

/// A convex part of a polygon, with one cost throughout.
struct PolygonPiece {
    /// A border with another piece of the same polygon.
    struct Border {
        NavPortal portal;
        uint32_t to = 0;
    };
    /// A part of one of the polygon's own edges, as in NavEdge.
    struct Rim {
        uint32_t edge = 0;
        float begin = 0, end = 0;
    };

    std::vector<Vec2> corners;  ///< Clockwise, and relative to the polygon's first corner.
    float cost = 0;
    uint32_t shape_hash = 0;  ///< Never 0. It identifies the piece for as long as the overlays leave it unchanged.
    std::vector<Border> borders;
    std::vector<Rim> rims;

    /// In the same coordinates as `corners`.
    Vec2 nearest_to(Vec2 point) const;
};

/// Cuts a polygon along the faces of the overlays, by binary space partitioning, and leaves out what obstacles cover.
/// A piece costs the most of `cost` and of the overlays over it. Adds to `work`.
std::vector<PolygonPiece> cut_polygon(const NavMesh& nav, const NavPolygon& polygon, float cost,
                                      std::span<const Overlay> overlays, uint32_t& work);

}  // namespace hearsay
