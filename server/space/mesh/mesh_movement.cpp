// MeshTerrain: movement.
#include <algorithm>

#include "core/math/exact_math.hpp"
#include "space/mesh/mesh_terrain.hpp"

namespace hearsay {
namespace {

bool holds_both(const NavPolygon& polygon, Vec2 a, Vec2 b) {
    Vec2 from = polygon.corners().back().flat();
    for (const Vec3 corner : polygon.corners()) {
        const Vec2 edge = corner.flat() - from;
        if (cross(edge, a - from) > 0 || cross(edge, b - from) > 0) return false;
        from = corner.flat();
    }
    return true;
}

}  // namespace

bool MeshTerrain::can_walk(Position from, Position to) const {
    if (!bounds_.flat().contains(to.flat())) return false;
    const std::optional<NavSpot> start = spot_at(from.point());
    if (!start) return false;
    const NavMesh::RaycastResult raycast_result = nav_.raycast(*start, to.flat());
    return raycast_result.reached_end && rise_to(raycast_result.end, to.z, storey_m()) <= storey_m();
}

std::optional<float> MeshTerrain::height_after_step(Vec3 from, Vec2 to) const {
    constexpr float short_step_m = 0.3F;
    const float within_m = standing_m();
    const bool is_short = distance_squared(from.flat(), to) <= square(short_step_m);
    for (const NavPolygon* polygon : nav_.polygons_near(from.flat())) {
        const Aabb3& box = polygon->bounds;
        const auto is_on_its_storey = [&](float z) {
            return polygon->is_open_land || (z >= box.high.z - within_m && z <= box.low.z + within_m);
        };
        if (to.x < box.low.x || to.x > box.high.x || to.y < box.low.y || to.y > box.high.y ||
            from.z < box.low.z - within_m || from.z > box.high.z + within_m || !holds_both(*polygon, from.flat(), to))
            continue;
        if (!is_on_its_storey(from.z)) {
            // A ramp or stairs, which the body may be under.
            if (!is_short) continue;
            const NavPoint end = nav_.nav_point(*polygon, to);
            if (std::abs(end.point.z - from.z) <= within_m) return height_of(end);
            continue;
        }
        if (const float floor = flat_floor_of(*polygon); !std::isnan(floor)) return floor;
        // After a short step the last height says where to look, and the navmesh's own is slow to find.
        if (is_short) {
            const std::optional<float> z = surface_near(at_height(to, from.z), within_m);
            if (z && std::abs(*z - from.z) <= within_m / 3 && is_on_its_storey(*z)) return z;
        }
        return height_of(NavSpot{polygon, to});
    }
    return std::nullopt;
}

Position MeshTerrain::slide(Position from, Vec2 step) const {
    if (step == Vec2{} || !std::isfinite(length_squared(step))) return from;
    const Vec3 point = from.point();
    if (const std::optional<float> z = height_after_step(point, point.flat() + step))
        return Position::at(point.flat() + step, *z);
    const std::optional<NavSpot> start = spot_at(point);
    if (!start) return from;
    // A body in the margin walks back onto the navmesh instead of snapping to it.
    const float step_m = length(step);
    if (const Vec2 out = start->point - point.flat(); length(out) > step_m + 0.02F)
        return Position::at(point.flat() + direction_or(out, {}) * step_m, point.z);
    const NavSpot end = nav_.slide(*start, point.flat() + step);
    return Position::at(end.point, height_of(end));
}

float MeshTerrain::ground_along(Position position, Vec2 direction, float reach_m) const {
    const std::optional<NavSpot> start = spot_at(position.point());
    if (!start) return 0;
    const Vec2 from = start->point;
    const NavMesh::RaycastResult raycast_result = nav_.raycast(*start, from + direction * reach_m);
    const float away_m = distance(raycast_result.end.point, from) + settings_.radius_m;
    return raycast_result.reached_end || away_m > reach_m ? infinity : away_m;
}

}  // namespace hearsay
