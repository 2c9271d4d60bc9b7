// MeshTerrain: position queries.
#include "space/mesh/mesh_terrain.hpp"

#include <algorithm>

#include "core/math/exact_math.hpp"
#include "core/simd/cpu_dispatch.hpp"
#include "space/occlusion/occlusion_grid.hpp"

namespace hearsay {

std::optional<float> MeshTerrain::surface_near(Vec3 point, float within_m) const {
    const std::optional<float> z = solid_.highest_surface(point.flat(), point.z - within_m, point.z + within_m);
    return z ? std::optional(rounded_height(*z)) : std::nullopt;
}

Position MeshTerrain::position_of(Vec3 point) const {
    constexpr float room_m = 6;
    if (std::isnan(point.z)) return {not_a_number, not_a_number, not_a_number};
    return Position::at(point.flat(), std::clamp(point.z, bounds_.low.z - room_m, bounds_.high.z + room_m));
}

float MeshTerrain::height_of(const NavPoint& nav_point) const {
    if (const float floor = flat_floor_of(*nav_point.polygon); !std::isnan(floor)) return floor;
    // On hilly open land the navmesh has no heights of its own, so this one is the surface's already.
    const Aabb3& box = nav_point.polygon->bounds;
    if (nav_point.polygon->is_open_land && box.high.z - box.low.z > standing_m())
        return rounded_height(nav_point.point.z);
    return surface_near(nav_point.point, standing_m()).value_or(nav_point.point.z);
}

float MeshTerrain::height_of(NavSpot spot) const {
    const float floor = flat_floor_of(*spot.polygon);
    return std::isnan(floor) ? height_of(nav_.nav_point(spot)) : floor;
}

float MeshTerrain::rise_to(NavSpot spot, float z, float slack_m) const {
    const Aabb3& box = spot.polygon->bounds;
    if (z - box.low.z <= slack_m && box.high.z - z <= slack_m) return 0;
    return std::abs(nav_.nav_point(spot).point.z - z);
}

std::optional<NavPoint> MeshTerrain::nav_point_at(Vec3 point) const {
    const std::optional<NavSpot> spot = spot_at(point);
    return spot ? std::optional(nav_.nav_point(*spot)) : std::nullopt;
}

std::optional<NavSpot> MeshTerrain::spot_at(Vec3 point) const {
    if (!is_finite(point.flat())) return std::nullopt;
    const std::span<const NavPolygon* const> near = nav_.polygons_near(point.flat());
    std::optional<NavSpot> best;
    float minimum = infinity;
    // The first pass is a fast path: nearly every point is inside a polygon.
    for (const float reach_m : {0.F, margin_m_}) {
        for (const NavPolygon* polygon : near) {
            const auto [low, high] = polygon->bounds;
            if (point.x < low.x - reach_m || point.x > high.x + reach_m || point.y < low.y - reach_m ||
                point.y > high.y + reach_m || point.z < low.z - storey_m() || point.z > high.z + storey_m())
                continue;
            const Vec2 nearest = polygon->nearest_to(point.flat());
            const float aside = distance_squared(nearest, point.flat());
            if (aside > square(reach_m) || aside >= minimum) continue;
            const NavSpot spot{polygon, nearest};
            const float rise =
                rise_to(spot, point.z, aside == 0 ? storey_m() : std::min(settings_.climb_m, storey_m()));
            if (rise > storey_m()) continue;
            if (aside == 0) return spot;
            if (const float away = aside + square(std::max(rise - settings_.climb_m, 0.F)); away < minimum) {
                minimum = away;
                best = spot;
            }
        }
    }
    return best;
}

std::optional<NavSpot> MeshTerrain::floor_spot_at(Vec3 point) const {
    const std::optional<NavSpot> spot = spot_at(point);
    if (!spot || spot->point == point.flat()) return spot;
    const float eye_z = height_of(*spot) + settings_.eye_m;
    return solid_.is_clear(at_height(spot->point, eye_z), at_height(point.flat(), eye_z)) ? spot : std::nullopt;
}

std::optional<NavPoint> MeshTerrain::floor_at(Vec3 point) const {
    const std::optional<NavSpot> spot = floor_spot_at(point);
    return spot ? std::optional(nav_.nav_point(*spot)) : std::nullopt;
}

bool MeshTerrain::is_walkable(Position position) const { return floor_spot_at(position.point()).has_value(); }

bool MeshTerrain::fits(Position position) const {
    constexpr float rounding_m = 0.012F;
    const std::optional<NavSpot> spot = spot_at(position.point());
    return spot && distance_squared(spot->point, position.flat()) <= square(rounding_m);
}

std::optional<uint32_t> MeshTerrain::region_at(Position position) const {
    const std::optional<NavSpot> spot = floor_spot_at(position.point());
    return spot ? std::optional(links_.joined_region(spot->polygon->region)) : std::nullopt;
}

std::vector<Position> MeshTerrain::storeys_at(Vec2 flat) const {
    if (lacks_closed_ground()) return whole().storeys_at(flat);
    if (!is_finite(flat)) return {};
    std::vector<float> levels;
    for (const NavPolygon* polygon : nav_.polygons_near(flat))
        if (const Vec2 nearest = polygon->nearest_to(flat); distance(nearest, flat) <= margin_m_)
            if (const std::optional<NavPoint> floor =
                    floor_at(at_height(flat, nav_.nav_point(*polygon, nearest).point.z)))
                levels.push_back(height_of(*floor));
    std::ranges::sort(levels);
    std::vector<Position> positions;
    for (size_t at = 0; at < levels.size(); ++at)
        if (at == 0 || levels[at] - levels[at - 1] > settings_.climb_m)
            positions.push_back(Position::at(flat, levels[at]));
    return positions;
}

Position MeshTerrain::ground_at(Vec3 point) const {
    const Position itself = position_of(point);
    const std::vector<Position> storeys = storeys_at(std::isnan(point.z) ? itself.flat() : point.flat());
    if (storeys.empty()) return itself;
    return std::ranges::min(storeys, {}, [&](Position position) { return std::abs(position.z - itself.z); });
}

Position MeshTerrain::beside(Position position, Vec2 flat) const {
    if (lacks_closed_ground()) return whole().beside(position, flat);
    if (flat == position.flat()) return position;
    Vec3 point = at_height(flat, position.z);
    if (!bounds_.flat().contains(flat)) return position_of(point);
    if (const std::optional<NavSpot> start = spot_at(position.point())) {
        const NavMesh::RaycastResult raycast_result = nav_.raycast(*start, flat);
        if (raycast_result.reached_end) return Position::at(raycast_result.end.point, height_of(raycast_result.end));
        point.z = height_of(raycast_result.end);
    }
    if (const std::optional<NavSpot> end = spot_at(point)) point.z = height_of(*end);
    return Position::at(point);
}

Position MeshTerrain::drifted(Position position, Vec2 flat) const {
    if (lacks_closed_ground()) return whole().drifted(position, flat);
    if (flat == position.flat()) return position;
    const std::optional<NavSpot> under = spot_at(position.point());
    if (!under) return position.level_at(flat);
    const Position ground = Position::at(position.flat(), height_of(*under));
    return position_of(at_height(flat, beside(ground, flat).z + (position.z - ground.z)));
}

std::vector<NavPoint> MeshTerrain::nav_points_near(Vec3 point, float reach_m) const {
    std::vector<NavPoint> found;
    if (!is_finite(point.flat()) || !(reach_m >= 0)) return found;
    const auto consider = [&](const NavPoint& it) {
        if (distance_3d(it.point, point) <= reach_m) found.push_back(it);
    };
    for (const NavPolygon* polygon : nav_.polygons_in(Aabb2::around(point.flat(), reach_m))) {
        consider(nav_.nav_point(*polygon, polygon->nearest_to(point.flat())));
    }
    std::ranges::stable_sort(found, {}, [&](const NavPoint& it) { return distance_3d(it.point, point); });
    return found;
}

std::optional<Position> MeshTerrain::nearest_fit(Position position, float reach_m) const {
    if (fits(position)) return position;
    const std::vector<NavPoint> near = nav_points_near(position.point(), reach_m);
    return near.empty() ? std::nullopt : std::optional(position_on(near.front()));
}

const SpawnSampler& MeshTerrain::sampler_in(const Aabb3& within) const {
    const auto [low, high] = within;
    const bool is_any_height = low.z <= everywhere().low.z && high.z >= everywhere().high.z;
    const auto avoided = is_any_height ? std::span(roofs_) : std::span<const uint32_t>();
    const std::scoped_lock lock(samplers_mutex_);
    return samplers_.try_emplace({low.x, low.y, low.z, high.x, high.y, high.z}, nav_, within, avoided).first->second;
}

std::optional<Position> MeshTerrain::random_position(const Aabb3& within, RandomKey key) const {
    constexpr Vec3 roughness{0, 0, 0.25F};  // The navmesh's height error.
    const SpawnSampler& sampler = sampler_in({within.low - roughness, within.high + roughness});
    if (sampler.empty()) return std::nullopt;
    const NavPoint drawn = sampler.draw(key);
    return position_on(nav_.nav_point(*drawn.polygon, drawn.point.flat()));
}

bool MeshTerrain::line_of_sight(Position from, Position to) const { return solid_.is_clear(eye_at(from), eye_at(to)); }

LaneMask MeshTerrain::visible_mask(const RayBatch& lines) const {
    return dispatch_avx2<&MeshTerrain::find_visible>(*this, lines);
}

LaneMask MeshTerrain::find_visible(const RayBatch& lines) const {
    constexpr int width = TriangleBvh::width;
    LaneMask seen = 0;
    TriangleBvh::Segments segments;
    for (int first = 0; first < lines.count; first += width) {
        const auto load = [&](const float* values, float above_m, TriangleBvh::Row& row) {
            for (int lane = 0; lane < width; ++lane) row[lane] = values[first + lane] + above_m;
        };
        load(lines.eye_xs, 0, segments.from[0]);
        load(lines.eye_ys, 0, segments.from[1]);
        load(lines.eye_zs, settings_.eye_m, segments.from[2]);
        load(lines.xs, 0, segments.to[0]);
        load(lines.ys, 0, segments.to[1]);
        load(lines.zs, settings_.eye_m, segments.to[2]);
        seen |= LaneMask{solid_.clear_mask(segments, std::min(width, lines.count - first))} << first;
    }
    return seen;
}

float MeshTerrain::sight_along(Position position, Vec2 direction, float reach_m) const {
    const Vec3 eye = eye_at(position);
    const std::optional<float> share = solid_.first_hit(eye, eye + at_height(direction * reach_m, 0));
    return share ? *share * reach_m : infinity;
}

}  // namespace hearsay
