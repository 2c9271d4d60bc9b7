// NavMesh: heights, raycasts and sliding.
#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <optional>
#include <utility>

#include "space/mesh/nav_mesh.hpp"

namespace hearsay {
namespace {

/// A line from a point of the navmesh. It works in offsets from that point, which are exact far from the origin too.
class NavRay {
public:
    struct Exit {
        uint32_t edge = 0;
        float along_edge = 0;  ///< As a fraction of the edge.
        bool is_past_end = false;
    };

    /// A ray that starts exactly on a polygon's edge may miss the polygon, so it starts just inside.
    NavRay(NavSpot from, Vec2 to) : origin_(from.point), end_(to - origin_) {
        constexpr float nudge_m = 0.002F;
        std::array<Vec3, BakedPolygon::max_corners> corners;
        Vec2 sum;
        for (size_t at = 0; at < from.polygon->corner_count; ++at) {
            corners[at] = at_height(offset_of(from.polygon->all_corners[at]), 0);
            sum += corners[at].flat();
        }
        start_ = nearest_in_polygon(std::span(corners).first(from.polygon->corner_count), {});
        start_ += direction_or(sum * (1.F / static_cast<float>(from.polygon->corner_count)) - start_, {}) * nudge_m;
    }

    /// Where the line leaves the polygon, unless it misses it. A corner on the line counts as right of it.
    std::optional<Exit> exit_from(const NavPolygon& polygon) const {
        uint32_t edge = polygon.corner_count - 1;
        Vec2 a = offset_of(polygon.all_corners[edge]);
        double left_a = side_of(end_, a, start_);
        for (uint32_t next = 0; next < polygon.corner_count; edge = next++) {
            const Vec2 b = offset_of(polygon.all_corners[next]);
            const double left_b = side_of(end_, b, start_);
            if (left_a > 0 && left_b <= 0)
                return Exit{edge, static_cast<float>(left_a / (left_a - left_b)), side_of(a, b, end_) <= 0};
            a = b;
            left_a = left_b;
        }
        return std::nullopt;
    }

private:
    Vec2 offset_of(Vec3 point) const { return point.flat() - origin_; }

    Vec2 origin_, end_, start_;
};

bool is_beyond_bounds(const Triangle& triangle, Vec2 point) {
    constexpr float rounding_m = 0.002F;
    const auto [a, b, c] = triangle;
    return point.x + rounding_m < std::min({a.x, b.x, c.x}) || point.x - rounding_m > std::max({a.x, b.x, c.x}) ||
           point.y + rounding_m < std::min({a.y, b.y, c.y}) || point.y - rounding_m > std::max({a.y, b.y, c.y});
}

}  // namespace

NavPoint NavMesh::nav_point(const NavPolygon& polygon, Vec2 point) const {
    constexpr float level_within_m = 0.06F;
    const float low_m = polygon.bounds.low.z, high_m = polygon.bounds.high.z;
    if (high_m - low_m < level_within_m) return {&polygon, at_height(point, low_m)};
    if (polygon.is_open_land) {
        const std::optional<float> z = solid_.highest_surface(point, low_m - level_within_m, high_m + level_within_m);
        return {&polygon, at_height(point, z.value_or(polygon.all_corners[0].z))};
    }
    const std::span details(detail_.data() + first_details_[polygon.ref],
                            detail_.data() + first_details_[polygon.ref + 1]);
    PlaneSample best{low_m};
    // A point on the polygon's edge may round to just outside every triangle. The second pass is for one further out.
    constexpr float just_outside = -1e-3F;
    for (const bool skips_distant : {true, false}) {
        for (const Triangle& triangle : details) {
            if (skips_distant && is_beyond_bounds(triangle, point)) continue;
            if (const PlaneSample sample = sample_plane(triangle, point); sample.inside > best.inside) best = sample;
            if (best.inside >= just_outside) break;
        }
        if (best.inside >= just_outside) break;
    }
    return {&polygon, at_height(point, std::clamp(best.z, low_m, high_m))};
}

NavMesh::RaycastResult NavMesh::raycast(NavSpot from, Vec2 to) const {
    constexpr float near_enough_m = 0.012F;  // A point on a boundary edge may round to just outside it.
    constexpr float rounding = 1e-5F;
    const NavRay ray(from, to);
    const NavPolygon* polygon = from.polygon;
    Vec2 end = from.point;
    std::optional<NavRay::Exit> exit = ray.exit_from(*polygon);
    // A line crosses no polygon twice, so the count only ends a loop among polygons that have no area.
    for (size_t crossed = 0; exit && crossed < polygons_.size(); ++crossed) {
        const NavRay::Exit here = *std::exchange(exit, std::nullopt);
        if (here.is_past_end) return {{polygon, to}, true};
        end = portal_of(*polygon, {.edge = here.edge, .begin = here.along_edge}).from.flat();
        for (const NavEdge& link : links_of(*polygon)) {
            if (link.edge != here.edge || here.along_edge < link.begin - rounding ||
                here.along_edge > link.end + rounding)
                continue;
            exit = ray.exit_from(polygons_[link.to]);
            if (!exit) continue;
            polygon = &polygons_[link.to];
            break;
        }
    }
    return {{polygon, end}, distance_squared(end, to) <= square(near_enough_m)};
}

NavSpot NavMesh::slide(NavSpot from, Vec2 to) const {
    if (from.polygon->nearest_to(to) == to) return {from.polygon, to};
    if (const RaycastResult straight = raycast(from, to); straight.reached_end)
        return {straight.end.polygon, straight.end.polygon->nearest_to(to)};

    // The nearest point to the goal, among the polygons that are joined within the circle on the step.
    const Vec2 origin = from.point;
    const Vec2 middle = (to - origin) * 0.5F;
    const float reach_m = length(middle) + 0.001F;
    boost::container::small_vector<uint32_t, 16> flooded{from.polygon->ref};
    std::pair best{INFINITY, from.polygon->ref};
    for (size_t at = 0; at < flooded.size(); ++at) {
        const NavPolygon& polygon = polygons_[flooded[at]];
        best = std::min(best, {distance_squared(polygon.nearest_to(to), to), polygon.ref});
        for (const NavEdge& link : links_of(polygon)) {
            const auto [a, b] = portal_of(polygon, link);
            if (distance(nearest_on_segment(a.flat() - origin, b.flat() - origin, middle), middle) <= reach_m &&
                std::ranges::count(flooded, link.to) == 0)
                flooded.push_back(link.to);
        }
    }
    return {&polygons_[best.second], polygons_[best.second].nearest_to(to)};
}

}  // namespace hearsay
