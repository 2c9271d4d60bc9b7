#include "space/mesh/baking.hpp"

#include <recastnavigation/DetourAlloc.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/Recast.h>

#include <algorithm>
#include <memory>

#include "core/math/exact_math.hpp"
#include "space/mesh/layer_regions.hpp"

namespace hearsay {
namespace {

constexpr float voxel_height_m = 0.05F;

/// Rounding error may put an exact multiple of the cell size just above or below a whole number.
int cells_covering(float metres, float cell_m) { return static_cast<int>(std::ceil(metres / cell_m - 0.01F)); }
int cells_within(float metres, float cell_m) { return static_cast<int>(metres / cell_m + 0.01F); }

int border_cells(const MeshSettings& settings) { return cells_covering(settings.radius_m, settings.cell_m) + 3; }

std::string whole_text(double number) { return std::to_string(std::llround(number)); }

/// Marks each storey past the limit as unwalkable, and returns a point on the first.
std::optional<Vec3> drop_excess_storeys(rcHeightfield& solid) {
    static_assert(max_storeys == RC_NOT_CONNECTED);
    std::optional<Vec3> first;
    for (int cell = 0; cell < solid.width * solid.height; ++cell) {
        int storeys = 0;
        for (rcSpan* span = solid.spans[cell]; span != nullptr; span = span->next) {
            if (span->area == RC_NULL_AREA || ++storeys <= max_storeys) continue;
            span->area = RC_NULL_AREA;
            if (first) continue;
            const int row = cell / solid.width;
            first = {solid.bmin[0] + static_cast<float>(cell % solid.width) * solid.cs,
                     solid.bmin[2] + static_cast<float>(row) * solid.cs,
                     solid.bmin[1] + static_cast<float>(span->smax) * solid.ch};
        }
    }
    return first;
}

template <class Thing>
std::unique_ptr<Thing, void (*)(Thing*)> owned(Thing* thing, void (*free)(Thing*)) {
    if (thing == nullptr) throw std::bad_alloc();
    return {thing, free};
}

/// Runs Recast's pipeline for one nav tile. In Recast, y is up.
class NavTileBaker {
public:
    NavTileBaker(const MeshSettings& settings, const Location& where)
        : settings_(settings),
          where_(where),
          border_(border_cells(settings)),
          height_(cells_covering(settings.height_m, voxel_height_m)),
          climb_(cells_within(settings.climb_m, voxel_height_m)) {}

    /// Returns a point on a storey that had to be left out, if any was.
    std::optional<Vec3> sample(const Aabb3& block, std::span<const Triangle* const> triangles) {
        middle_ = (block.low.flat() + block.high.flat()) * 0.5F;
        const float border_m = static_cast<float>(border_) * settings_.cell_m;
        const std::array low{block.low.x - border_m, block.low.z, block.low.y - border_m};
        const std::array high{block.high.x + border_m, block.high.z, block.high.y + border_m};
        const int side = NavTileGrid::side_cells + 2 * border_;
        const auto solid = owned(rcAllocHeightfield(), rcFreeHeightField);
        need(rcCreateHeightfield(&log_, *solid, side, side, low.data(), high.data(), settings_.cell_m, voxel_height_m));
        for (const Triangle* triangle : triangles) {
            const auto [a, b, c] = *triangle;
            const std::array corners{a.x, a.z, a.y, b.x, b.z, b.y, c.x, c.z, c.y};
            const unsigned char area = is_ground(*triangle, settings_) ? RC_WALKABLE_AREA : RC_NULL_AREA;
            need(rcRasterizeTriangles(&log_, corners.data(), &area, 1, *solid, climb_));
        }
        rcFilterLowHangingWalkableObstacles(&log_, climb_, *solid);
        rcFilterLedgeSpans(&log_, height_, climb_, *solid);
        rcFilterWalkableLowHeightSpans(&log_, height_, *solid);
        const std::optional<Vec3> lost_storey = drop_excess_storeys(*solid);
        need(rcBuildCompactHeightfield(&log_, height_, climb_, *solid, *open_));
        return lost_storey;
    }

    /// Returns whether there is any ground.
    bool trace() {
        constexpr float outline_error_cells = 1.3F, height_error_m = 0.1F;
        const float cell_m = settings_.cell_m;
        need(rcErodeWalkableArea(&log_, cells_covering(settings_.radius_m, cell_m), *open_));
        // Unlike watershed regions, layer regions never let a spiral stair overlap itself.
        need(build_layer_regions(log_, *open_, border_, cells_covering(0.5F, square(cell_m))));
        const auto outlines = owned(rcAllocContourSet(), rcFreeContourSet);
        need(rcBuildContours(&log_, *open_, outline_error_cells, 0, *outlines));
        if (outlines->nconts == 0) return false;
        need(rcBuildPolyMesh(&log_, *outlines, DT_VERTS_PER_POLYGON, *polygons_));
        need(polygons_->npolys < DT_EXT_LINK);  // That bit of a neighbour's index marks a nav tile's edge.
        need(rcBuildPolyMeshDetail(&log_, *polygons_, *open_, 6 * cell_m, height_error_m, *detail_));
        return polygons_->npolys > 0;
    }

    std::string pack(int column, int row) {
        std::fill_n(polygons_->flags, polygons_->npolys, 1);
        dtNavMeshCreateParams block{.verts = polygons_->verts,
                                    .vertCount = polygons_->nverts,
                                    .polys = polygons_->polys,
                                    .polyFlags = polygons_->flags,
                                    .polyAreas = polygons_->areas,
                                    .polyCount = polygons_->npolys,
                                    .nvp = polygons_->nvp,
                                    .detailMeshes = detail_->meshes,
                                    .detailVerts = detail_->verts,
                                    .detailVertsCount = detail_->nverts,
                                    .detailTris = detail_->tris,
                                    .detailTriCount = detail_->ntris,
                                    .tileX = column,
                                    .tileY = row,
                                    .walkableHeight = settings_.height_m,
                                    .walkableRadius = settings_.radius_m,
                                    .walkableClimb = std::max(settings_.climb_m, voxel_height_m),
                                    .cs = settings_.cell_m,
                                    .ch = voxel_height_m};
        rcVcopy(block.bmin, polygons_->bmin);
        rcVcopy(block.bmax, polygons_->bmax);
        unsigned char* bytes = nullptr;
        int size = 0;
        need(dtCreateNavMeshData(&block, &bytes, &size));
        const auto held = owned<void>(bytes, dtFree);
        return {bytes, bytes + size};
    }

private:
    void need(bool succeeded) const {
        if (!succeeded)
            throw InputError(
                where_,
                "the level is too intricate around [" + whole_text(middle_.x) + ", " + whole_text(middle_.y) +
                    "], where its ground is in too many pieces; simplify it there, or change the walker's 'cell'");
    }

    const MeshSettings& settings_;
    const Location& where_;
    int border_, height_, climb_;
    Vec2 middle_;
    rcContext log_{false};
    std::unique_ptr<rcCompactHeightfield, void (*)(rcCompactHeightfield*)> open_ =
        owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    std::unique_ptr<rcPolyMesh, void (*)(rcPolyMesh*)> polygons_ = owned(rcAllocPolyMesh(), rcFreePolyMesh);
    std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail*)> detail_ =
        owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
};

/// For each nav tile, row by row, the triangles that may overlap it or its border.
std::vector<std::vector<const Triangle*>> distribute(std::span<const Triangle> triangles, const NavTileGrid& grid,
                                                     float border_m) {
    std::vector<std::vector<const Triangle*>> blocks(static_cast<size_t>(grid.columns) * grid.rows);
    const auto block_at = [&](float metres, int count) {
        return std::clamp(static_cast<int>(metres / grid.side_m), 0, count - 1);
    };
    for (const Triangle& triangle : triangles) {
        const Aabb2 box = Aabb3::of(triangle).flat();
        const Vec2 low = box.low - grid.corner - Vec2{border_m, border_m};
        const Vec2 high = box.high - grid.corner + Vec2{border_m, border_m};
        for (int row = block_at(low.y, grid.rows); row <= block_at(high.y, grid.rows); ++row)
            for (int column = block_at(low.x, grid.columns); column <= block_at(high.x, grid.columns); ++column)
                blocks[static_cast<size_t>(row) * grid.columns + column].push_back(&triangle);
    }
    return blocks;
}

}  // namespace

NavTileGrid::NavTileGrid(const Aabb3& level, const MeshSettings& settings)
    : side_m(settings.cell_m * side_cells),
      corner{std::floor(level.low.x / side_m) * side_m, std::floor(level.low.y / side_m) * side_m},
      columns(static_cast<int>((level.high.x - corner.x) / side_m) + 1),
      rows(static_cast<int>((level.high.y - corner.y) / side_m) + 1) {}

bool is_ground(const Triangle& triangle, const MeshSettings& settings) {
    const Vec3 normal = triangle.normal();
    // With a small tolerance, so that a ramp exactly at the slope limit counts.
    return normal.z > (exact::cos_degrees(settings.slope_degrees) - 1e-4F) * distance_3d(normal, {});
}

void check_baking_size(std::span<const Triangle> triangles, const MeshSettings& settings, const Limits& limits,
                       const Location& where) {
    const Aabb3 level = Aabb3::of(triangles);
    if (const float tall_m = level.high.z - level.low.z; tall_m > 240)
        throw InputError(where, "the level is " + whole_text(tall_m) +
                                    " m tall, and can be at most 240; check the map's 'up' and 'scale'");
    const auto cells_under = [&](const Aabb3& box) {
        const Vec3 size = (box.high - box.low) * (1 / settings.cell_m);
        return (static_cast<double>(size.x) + 1) * (static_cast<double>(size.y) + 1);
    };
    // Each face is sampled at every cell under it, so many layers of large ones cost as much as a wider level.
    constexpr double usual_layers = 16;
    double under_faces = 0;
    for (const Triangle& triangle : triangles) under_faces += cells_under(Aabb3::of(triangle));
    const double cells = std::max(cells_under(level), under_faces / usual_layers);
    if (cells > static_cast<double>(limits.map_tiles))
        throw InputError(where, "the level is " + whole_text(level.high.x - level.low.x) + " by " +
                                    whole_text(level.high.y - level.low.y) + " m and takes " + whole_text(cells) +
                                    " cells, over the limit of " + std::to_string(limits.map_tiles) +
                                    "; check the map's 'scale', give the walker a larger 'cell', or raise the limit "
                                    "with --max-map-tiles");
}

Baked bake(std::span<const Triangle> triangles, const MeshSettings& settings, const Location& where) {
    const Aabb3 level = Aabb3::of(triangles);
    const NavTileGrid grid(level, settings);
    const auto members = distribute(triangles, grid, static_cast<float>(border_cells(settings) + 1) * settings.cell_m);
    Baked baked;
    for (int row = 0; row < grid.rows; ++row) {
        for (int column = 0; column < grid.columns; ++column) {
            const std::vector<const Triangle*>& inside = members[static_cast<size_t>(row) * grid.columns + column];
            if (inside.empty()) continue;
            const Vec2 low = grid.corner + Vec2{static_cast<float>(column), static_cast<float>(row)} * grid.side_m;
            NavTileBaker baker(settings, where);
            const std::optional<Vec3> lost_storey =
                baker.sample({at_height(low, std::floor(level.low.z) - 1),
                              at_height(low + Vec2{grid.side_m, grid.side_m}, level.high.z + 1)},
                             inside);
            if (!baked.lost_storey) baked.lost_storey = lost_storey;
            if (baker.trace()) baked.blocks.push_back(baker.pack(column, row));
        }
    }
    return baked;
}

}  // namespace hearsay
