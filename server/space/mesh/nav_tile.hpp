#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "space/mesh/triangle.hpp"

namespace hearsay {

/// A convex polygon as it is baked and cached. Its corners run clockwise, and edge `n` starts at corner `n`.
struct BakedPolygon {
    static constexpr uint32_t max_corners = 6;
    /// In place of a neighbour: nothing lies past the edge, or it lies on the side of its tile.
    static constexpr uint32_t boundary = UINT32_MAX, seam = UINT32_MAX - 1;

    std::array<Vec3, max_corners> corners;
    std::array<uint32_t, max_corners> neighbours{};  ///< Indices within the tile.
    float low_m = 0, high_m = 0;                     ///< The range of its heights.
    uint32_t detail_count = 0;                       ///< Its share of `NavTile::detail`.
    uint8_t corner_count = 0, terrain = 0;
    uint16_t is_open_land = 0;  ///< See NavPolygon. It is this wide so that the struct has no padding.
};

/// A part of a navmesh that is baked by itself.
struct NavTile {
    std::vector<BakedPolygon> polygons;
    /// Triangles that follow the ground's height, for each polygon in turn. A level polygon needs none.
    std::vector<Triangle> detail;
    std::optional<Vec3> lost_storey;  ///< A point on a storey past `max_storeys`. Those have no ground.
};

/// At any one x and y. Recast links a span to one in the next cell by a six-bit index.
constexpr int max_storeys = 63;

}  // namespace hearsay
