#include "space/mesh/outlines.hpp"

#include <algorithm>

namespace hearsay {
namespace {

EdgeType boundary_edge_type(const MeshTerrain& ground, Vec3 from, Vec3 to) {
    const Vec2 outward = rotated(direction_or((to - from).flat(), {1, 0}), {0, 1});
    const float sight_m = ground.sight_along(ground.position_of((from + to) * 0.5F), outward, ground.margin_m());
    return std::isfinite(sight_m) ? EdgeType::wall : EdgeType::drop;
}

}  // namespace

std::vector<PolygonOutline> outlines_of(const MeshTerrain& ground) {
    const uint32_t largest_region = ground.largest_region().region();
    std::vector<PolygonOutline> outlines;
    for (const NavPolygon& polygon : ground.nav_mesh().polygons()) {
        PolygonOutline& outline = outlines.emplace_back();
        outline.lowest_m = polygon.bounds.low.z;
        outline.in_largest_region = polygon.region == largest_region;
        const std::span<const Vec3> corners = polygon.corners();
        for (size_t at = 0; at < corners.size(); ++at) {
            outline.corners.push_back(at_height(corners[at].flat(), ground.height_of({&polygon, corners[at]})));
            const bool is_boundary = (polygon.boundary_edges >> at & 1U) != 0;
            outline.edge_types.push_back(
                is_boundary ? boundary_edge_type(ground, corners[at], corners[(at + 1) % corners.size()])
                            : EdgeType::ground);
        }
    }
    std::ranges::stable_sort(outlines, {}, &PolygonOutline::lowest_m);
    return outlines;
}

}  // namespace hearsay
