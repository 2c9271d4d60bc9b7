#include "space/mesh/voxel_baking.hpp"

#include <fmt/core.h>

#include "space/mesh/polygon_tracer.hpp"

namespace hearsay {
namespace {

/// The ranges of height that hold the tile's ground and its headroom. Recast's spans have 13 bits of height, so a tile
/// that is taller is cut where it has no ground.
std::vector<HeightRange> slabs_of(const BakeJob& job, const LevelSurface& level, const MeshSettings& settings,
                                  const Location& where) {
    constexpr float tallest_m = 400;
    static_assert(tallest_m / voxel_height_m < RC_SPAN_MAX_HEIGHT);
    const Aabb2 box = box_with_border(job.square, settings);
    const GroundTest is_ground(settings);
    std::vector<HeightRange> ranges;
    HeightRange whole;
    for (const uint32_t at : job.triangles) {
        if (!is_ground(level.triangles[at])) continue;
        const auto [low_m, high_m] = heights_over(level.triangles[at], box);
        whole.add(ranges.emplace_back(HeightRange{std::floor(low_m) - 1, high_m + settings.height_m + 1}));
    }
    if (whole.high_m - whole.low_m <= tallest_m) return {whole};

    std::ranges::sort(ranges, {}, &HeightRange::low_m);
    std::vector<HeightRange> slabs{ranges.front()};
    for (const HeightRange range : ranges) {
        if (range.low_m > slabs.back().high_m) slabs.emplace_back();
        slabs.back().add(range);
        if (slabs.back().high_m - slabs.back().low_m > tallest_m)
            throw InputError(where,
                             fmt::format("the ground around [{:.0f}, {:.0f}] rises over {} m with no gap, which is "
                                         "the limit in one place; leave a gap of {:.0f} m between two storeys",
                                         box.low.x, box.low.y, tallest_m, settings.height_m + 4));
    }
    return slabs;
}

/// Nobody walks on the bed under water, however deep it is.
void drop_ground_under(uint64_t low_terrains, rcHeightfield& solid) {
    const uint64_t low_areas = low_terrains << area_of(0);
    for (rcSpan* const lowest : std::span(solid.spans, static_cast<size_t>(solid.width) * solid.height))
        for (rcSpan* span = lowest; span != nullptr && span->next != nullptr; span = span->next)
            if ((low_areas >> span->next->area & 1U) != 0) span->area = RC_NULL_AREA;
}

/// Marks each storey past the limit as unwalkable, and notes a point on the first.
void drop_excess_storeys(PolygonTracer& tracer, NavTile& tile) {
    static_assert(max_storeys == RC_NOT_CONNECTED);
    const rcHeightfield& solid = tracer.solid();
    for (int cell = 0; cell < solid.width * solid.height; ++cell) {
        int storeys = 0;
        for (rcSpan* span = solid.spans[cell]; span != nullptr; span = span->next) {
            if (span->area == RC_NULL_AREA || ++storeys <= max_storeys) continue;
            span->area = RC_NULL_AREA;
            if (tile.lost_storey) continue;
            const int row = cell / solid.width;
            const std::array point{solid.bmin[0] + static_cast<float>(cell % solid.width) * solid.cs,
                                   static_cast<float>(span->smax) * solid.ch,
                                   solid.bmin[2] + static_cast<float>(row) * solid.cs};
            tile.lost_storey = tracer.from_recast(point.data());
        }
    }
}

}  // namespace

NavTile bake_voxels(const BakeJob& job, const LevelSurface& level, const MeshSettings& settings,
                    const Location& where) {
    constexpr float outline_error_cells = 1.3F;
    const int height = cells_covering(settings.height_m, voxel_height_m);
    const auto climb = static_cast<int>(settings.climb_m / voxel_height_m + 0.01F);
    const GroundTest is_ground(settings);
    NavTile tile;
    for (const HeightRange slab : slabs_of(job, level, settings, where)) {
        PolygonTracer tracer(job, settings, border_cells(settings), slab, where);
        rcHeightfield& solid = tracer.solid();
        for (const uint32_t at : job.triangles) {
            const Triangle& triangle = level.triangles[at];
            tracer.need(rcRasterizeTriangle(tracer.log(), tracer.to_recast(triangle.a).data(),
                                            tracer.to_recast(triangle.b).data(), tracer.to_recast(triangle.c).data(),
                                            is_ground(triangle) ? area_of(level.terrain_of(at)) : RC_NULL_AREA, solid,
                                            climb));
        }
        rcFilterLowHangingWalkableObstacles(tracer.log(), climb, solid);
        drop_ground_under(level.low_terrains, solid);
        rcFilterLedgeSpans(tracer.log(), height, climb, solid);
        rcFilterWalkableLowHeightSpans(tracer.log(), height, solid);
        drop_excess_storeys(tracer, tile);
        tracer.find_open_space(height, climb);
        tracer.need(
            rcErodeWalkableArea(tracer.log(), cells_covering(settings.radius_m, settings.cell_m), tracer.open()));
        tracer.trace(outline_error_cells, tile);
        tracer.add_detail(tile);
    }
    return tile;
}

}  // namespace hearsay
