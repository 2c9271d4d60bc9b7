#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/mesh_settings.hpp"
#include "core/terrain_types.hpp"
#include "space/mesh/plan_view.hpp"
#include "space/mesh/triangle_bvh.hpp"

namespace hearsay {

/// What a level is made of.
struct LevelSurface {
    std::span<const Triangle> triangles;
    Aabb3 bounds;
    std::span<const TerrainId> terrains;  ///< By triangle. Empty when all is plain floor.
    TerrainMask low_terrains = 0;

    TerrainId terrain_of(uint32_t triangle) const { return terrains.empty() ? floor_terrain : terrains[triangle]; }
    bool is_low(uint32_t triangle) const { return has_terrain(low_terrains, terrain_of(triangle)); }
};

/// A square on the grid of the walker's cells, which starts at the origin. So an edit moves no square.
struct CellSquare {
    int column = 0, row = 0, side = 0;

    /// Every square gives a point of the grid the same coordinates, so the edges of two tiles meet exactly.
    Vec2 point_at(int columns, int rows, float cell_m) const {
        return {static_cast<float>(double{cell_m} * (column + columns)),
                static_cast<float>(double{cell_m} * (row + rows))};
    }
    Aabb2 box(float cell_m) const { return {point_at(0, 0, cell_m), point_at(side, side, cell_m)}; }
};

enum class BakeMethod : uint8_t {
    plain,      ///< Open land that is all walkable and of one terrain: a single polygon.
    open_land,  ///< Other open land: sampled from above, in coarse cells.
    voxels
};

/// One nav tile to bake.
struct BakeJob {
    static constexpr int voxel_side = 128;

    CellSquare square;
    BakeMethod method = BakeMethod::voxels;
    int coarseness = 1;               ///< The side of a sample, in cells.
    std::vector<uint32_t> triangles;  ///< Those that bear on it, in the level's order.
};

/// How far around a tile the level bears on it.
inline int border_cells(const MeshSettings& settings) { return cells_covering(settings.radius_m, settings.cell_m) + 3; }
inline Aabb2 box_with_border(CellSquare square, const MeshSettings& settings) {
    return grown(square.box(settings.cell_m), static_cast<float>(border_cells(settings)) * settings.cell_m);
}

/// Tells whether a triangle faces up, and is flat enough to stand on.
class GroundTest {
public:
    explicit GroundTest(const MeshSettings& settings);

    bool operator()(const Triangle& triangle) const {
        const Vec3 normal = triangle.normal();
        return normal.z > least_rise_ * distance_3d(normal, {});
    }

private:
    float least_rise_;
};

}  // namespace hearsay
