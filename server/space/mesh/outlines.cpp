#include "space/mesh/outlines.hpp"

#include <algorithm>

namespace hearsay {
namespace {

Beyond beyond_rim(const MeshGround& ground, Vec3 from, Vec3 to) {
    const Vec2 outward = rotated(direction_or((to - from).flat(), {1, 0}), {0, 1});
    const float sight_m = ground.sight_along(ground.position_of((from + to) * 0.5F), outward, ground.margin_m());
    return std::isfinite(sight_m) ? Beyond::wall : Beyond::drop;
}

}  // namespace

std::vector<Outline> outlines_of(const MeshGround& ground) {
    const uint32_t mainland = ground.mainland().region();
    std::vector<Outline> outlines;
    for (const NavPolygon& polygon : ground.nav_mesh().polygons()) {
        Outline& outline = outlines.emplace_back();
        outline.lowest_m = polygon.bounds.low.z;
        outline.is_mainland = polygon.region == mainland;
        const std::span<const Vec3> corners = polygon.corners();
        for (size_t at = 0; at < corners.size(); ++at) {
            outline.corners.push_back(at_height(corners[at].flat(), ground.height_of({&polygon, corners[at]})));
            const bool is_rim = (polygon.rim >> at & 1U) != 0;
            outline.beyond.push_back(is_rim ? beyond_rim(ground, corners[at], corners[(at + 1) % corners.size()])
                                            : Beyond::ground);
        }
    }
    std::ranges::stable_sort(outlines, {}, &Outline::lowest_m);
    return outlines;
}

}  // namespace hearsay
