#include "space/mesh/outlines.hpp"

#include <algorithm>
#include <cmath>

#include "core/math/exact_math.hpp"

namespace hearsay {
namespace {

EdgeType boundary_edge_type(const MeshTerrain& ground, const NavPolygon& polygon, Vec2 from, Vec2 to) {
    const Vec2 outward = rotated(direction_or(to - from, {1, 0}), {0, 1});
    const NavPoint middle = ground.nav_mesh().nav_point(polygon, from + (to - from) * 0.5F);
    const float sight_m = ground.sight_along(Position::at(middle.point), outward, ground.margin_m());
    return std::isfinite(sight_m) ? EdgeType::wall : EdgeType::drop;
}

float wall_distance(const MeshTerrain& ground, Position position, Vec2 direction, float reach_m) {
    constexpr float back_m = 0.05F, on_slope_m = 0.3F, least_advance_m = 0.5F;
    for (float gone_m = 0;;) {
        const float hit_m = ground.sight_along(position, direction, reach_m - gone_m);
        if (!std::isfinite(hit_m)) return reach_m;
        const Vec3 hit = at_height(position + direction * (hit_m - back_m), position.z + ground.settings().eye_m);
        const std::optional<float> z = ground.surface_near(hit, on_slope_m);
        if (!z || hit_m < least_advance_m) return gone_m + hit_m;
        gone_m += hit_m - back_m;
        position = Position::at(hit.flat(), *z);
    }
}

}  // namespace

PolygonOutline outline_of(const MeshTerrain& ground, const NavPolygon& polygon) {
    PolygonOutline outline{.terrain = polygon.terrain, .lowest_m = polygon.bounds.low.z};
    const std::span<const Vec3> corners = polygon.corners();
    for (size_t at = 0; at < corners.size(); ++at) {
        outline.corners.push_back(at_height(corners[at].flat(), ground.height_of({&polygon, corners[at]})));
        const bool is_boundary = (polygon.boundary_edges >> at & 1U) != 0;
        const Vec2 next = corners[(at + 1) % corners.size()].flat();
        outline.edge_types.push_back(is_boundary ? boundary_edge_type(ground, polygon, corners[at].flat(), next)
                                                 : EdgeType::ground);
    }
    return outline;
}

std::vector<PolygonOutline> outlines_of(const MeshTerrain& ground) {
    const uint32_t largest_region = ground.largest_region().region();
    std::vector<PolygonOutline> outlines;
    for (const NavPolygon& polygon : ground.nav_mesh().polygons())
        outlines.emplace_back(outline_of(ground, polygon)).in_largest_region = polygon.region == largest_region;
    std::ranges::stable_sort(outlines, {}, &PolygonOutline::lowest_m);
    return outlines;
}

std::vector<float> wall_distances(const MeshTerrain& ground, Position position, float reach_m, int count) {
    std::vector<float> distances_m;
    for (int step = 0; step < count; ++step) {
        const float degrees = 360 * static_cast<float>(step) / static_cast<float>(count);
        distances_m.push_back(wall_distance(ground, position, exact::direction(degrees), reach_m));
    }
    return distances_m;
}

}  // namespace hearsay
