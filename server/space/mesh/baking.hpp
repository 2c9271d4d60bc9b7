#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/limits.hpp"
#include "core/mesh_settings.hpp"
#include "core/text/diagnostic.hpp"
#include "space/mesh/triangle_bvh.hpp"

namespace hearsay {

/// A navigation mesh as Detour loads it: the bytes of each nav tile that has walkable ground.
using NavTileData = std::vector<std::string>;

/// The grid of nav tiles. Tiles start at multiples of their side, so a local edit leaves the other tiles unchanged.
struct NavTileGrid {
    static constexpr int side_cells = 128;

    NavTileGrid(const Aabb3& level, const MeshSettings& settings);

    float side_m;
    Vec2 corner;
    int columns, rows;
};

/// Whether the triangle faces up, and is flat enough to stand on.
bool is_ground(const Triangle& triangle, const MeshSettings& settings);

/// Throws InputError when baking would take more than the limits allow.
void check_baking_size(std::span<const Triangle> triangles, const MeshSettings& settings, const Limits& limits,
                       const Location& where);

struct Baked {
    NavTileData blocks;
    std::optional<Vec3> lost_storey;  ///< A point on a storey past `max_storeys`. Those have no ground.
};

/// At any one x and y. Recast links a span to one in the next cell by a six-bit index.
constexpr int max_storeys = 63;

/// Bakes the navmesh with Recast: the area where the walker's centre can be. Throws InputError.
Baked bake(std::span<const Triangle> triangles, const MeshSettings& settings, const Location& where);

}  // namespace hearsay
