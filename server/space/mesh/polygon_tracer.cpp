#include "space/mesh/polygon_tracer.hpp"

#include <fmt/core.h>

#include "space/mesh/layer_regions.hpp"

namespace hearsay {
namespace {

/// Set in a neighbour that is none, or lies in another tile.
constexpr unsigned short not_in_tile = 0x8000;

}  // namespace

PolygonTracer::PolygonTracer(const BakeJob& job, const MeshSettings& settings, int border, HeightRange heights,
                             const Location& where)
    : job_(job), where_(where), cell_m_(settings.cell_m), base_m_(heights.low_m), border_(border) {
    const float sample_m = cell_m_ * static_cast<float>(job.coarseness);
    const int side = job.square.side / job.coarseness + 2 * border;
    const float first_m = -static_cast<float>(border) * sample_m;
    const float last_m = static_cast<float>(side - border) * sample_m;
    const std::array low{first_m, 0.F, first_m};
    const std::array high{last_m, heights.high_m - base_m_, last_m};
    need(rcCreateHeightfield(&log_, *solid_, side, side, low.data(), high.data(), sample_m, voxel_height_m));
}

std::array<float, 3> PolygonTracer::to_recast(Vec3 point) const {
    return {static_cast<float>(point.x - double{cell_m_} * job_.square.column), point.z - base_m_,
            static_cast<float>(point.y - double{cell_m_} * job_.square.row)};
}

Vec3 PolygonTracer::from_recast(const float* point) const {
    return {static_cast<float>(point[0] + double{cell_m_} * job_.square.column),
            static_cast<float>(point[2] + double{cell_m_} * job_.square.row), point[1] + base_m_};
}

void PolygonTracer::find_open_space(int height, int climb) {
    need(rcBuildCompactHeightfield(&log_, height, climb, *solid_, *open_));
}

void PolygonTracer::trace(float outline_error_cells, NavTile& tile) {
    constexpr float smallest_piece_m2 = 0.5F;
    // Unlike watershed regions, layer regions never let a spiral stair overlap itself.
    need(build_layer_regions(log_, *open_, border_, cells_covering(smallest_piece_m2, square(open_->cs))));
    const auto outlines = owned(rcAllocContourSet(), rcFreeContourSet);
    need(rcBuildContours(&log_, *open_, outline_error_cells, 0, *outlines));
    if (outlines->nconts == 0) return;
    need(rcBuildPolyMesh(&log_, *outlines, BakedPolygon::max_corners, *polygons_));
    need(polygons_->npolys < not_in_tile);
    const auto first = static_cast<uint32_t>(tile.polygons.size());
    for (int index = 0; index < polygons_->npolys; ++index) tile.polygons.push_back(polygon_at(index, first));
}

BakedPolygon PolygonTracer::polygon_at(int index, uint32_t first_in_tile) const {
    constexpr size_t most = BakedPolygon::max_corners;
    const unsigned short* const vertices = polygons_->polys + 2 * most * index;
    BakedPolygon polygon{.terrain = static_cast<uint8_t>(polygons_->areas[index] - area_of(0))};
    for (size_t at = 0; at < most && vertices[at] != RC_MESH_NULL_IDX; ++at, ++polygon.corner_count) {
        const unsigned short* const vertex = polygons_->verts + size_t{3} * vertices[at];
        polygon.corners[at] =
            at_height(job_.square.point_at(vertex[0] * job_.coarseness, vertex[2] * job_.coarseness, cell_m_),
                      base_m_ + static_cast<float>(vertex[1]) * voxel_height_m);
        const unsigned short neighbour = vertices[most + at];
        if (neighbour == RC_MESH_NULL_IDX) {
            polygon.neighbours[at] = BakedPolygon::boundary;
        } else {
            polygon.neighbours[at] = neighbour >= not_in_tile ? BakedPolygon::seam : first_in_tile + neighbour;
        }
    }
    return polygon;
}

void PolygonTracer::add_detail(NavTile& tile) {
    constexpr float height_error_m = 0.1F;
    if (polygons_->npolys == 0) return;
    const auto detail = owned(rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
    need(rcBuildPolyMeshDetail(&log_, *polygons_, *open_, 6 * cell_m_, height_error_m, *detail));
    const unsigned* mesh = detail->meshes;  // Its first vertex and their number, and the same for its triangles.
    for (BakedPolygon& polygon : std::span(tile.polygons).last(polygons_->npolys)) {
        const auto vertex = [&](size_t at) {
            return at < polygon.corner_count ? polygon.corners[at] : from_recast(detail->verts + 3 * (mesh[0] + at));
        };
        HeightRange range;
        for (size_t at = 0; at < std::max<size_t>(mesh[1], polygon.corner_count); ++at)
            range.add({vertex(at).z, vertex(at).z});
        polygon.low_m = range.low_m;
        polygon.high_m = range.high_m;
        polygon.detail_count = range.low_m == range.high_m ? 0 : mesh[3];
        for (size_t at = 0; at < polygon.detail_count; ++at) {
            const unsigned char* const corners = detail->tris + 4 * (mesh[2] + at);
            tile.detail.push_back({vertex(corners[0]), vertex(corners[1]), vertex(corners[2])});
        }
        mesh += 4;
    }
}

void PolygonTracer::need(bool succeeded) const {
    if (succeeded) return;
    const Vec2 middle = job_.square.point_at(job_.square.side / 2, job_.square.side / 2, cell_m_);
    throw InputError(where_,
                     fmt::format("the level is too intricate around [{:.0f}, {:.0f}], where its ground is in too "
                                 "many pieces; simplify it there, or change the walker's 'cell'",
                                 middle.x, middle.y));
}

}  // namespace hearsay
