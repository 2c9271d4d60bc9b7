#include "space/pathfinding/tile_query.hpp"

#include <algorithm>
#include <limits>

namespace hearsay {
namespace {

/// Bisects between `good` and `bad` for a far position that still passes `will_do`.
template <class Test>
Vec2 furthest(Vec2 good, Vec2 bad, float tolerance_m, Test will_do) {
    while (distance(good, bad) > tolerance_m) {
        const Vec2 middle = (good + bad) * 0.5F;
        (will_do(middle) ? good : bad) = middle;
    }
    return good;
}

/// From `first` on, drops each waypoint for which `can_skip(anchor, waypoint, next)` holds.
template <class CanSkip>
void pull_string(Vec2 anchor, std::vector<Vec2>& waypoints, size_t first, CanSkip can_skip) {
    size_t kept = first;
    for (size_t i = first; i + 1 < waypoints.size(); ++i) {
        if (waypoints[i] == anchor || waypoints[i] == waypoints[i + 1] ||
            can_skip(anchor, waypoints[i], waypoints[i + 1]))
            continue;
        anchor = waypoints[kept++] = waypoints[i];
    }
    waypoints[kept] = waypoints.back();
    waypoints.resize(kept + 1);
}

}  // namespace

/// A line is tested four rows at a time, and a word at a time along each.
uint32_t TileQuery::line_work(Vec2 from, Vec2 to) const {
    const Vec2 way = terrain_.in_tiles(to - from);
    const float across = std::min(std::abs(way.x), terrain_.extent_.x);
    const float down = std::min(std::abs(way.y), terrain_.extent_.y);
    return layer_.side() + 1 + static_cast<uint32_t>(std::min(across, down) / 4 + std::max(across, down) / 64);
}

bool TileQuery::can_walk(Vec2 from, Vec2 to) {
    work += line_work(from, to);
    return terrain_.can_walk(Position::on_tiles(from), Position::on_tiles(to), request_.radius);
}

float TileQuery::cost_of(Vec2 from, Vec2 to) {
    const Vec2 way = terrain_.in_tiles(to - from);
    work += 1 + static_cast<uint32_t>((std::abs(way.x) + std::abs(way.y)) / 3) + request_.avoided.size() / 4;
    return costs_.of_line(from, to);
}

TileCoord TileQuery::nearest_tile(Vec2 position) const {
    const int side = layer_.side();
    const Vec2 at = terrain_.in_tiles(position);
    const Aabb2 body = Aabb2::around(at, terrain_.half_side(request_.radius) - terrain_.skin_);
    const auto along = [&](float centre, float low, float high) {
        const auto nearest = static_cast<int>(centre - static_cast<float>(side - 1) / 2);
        return std::max(static_cast<int>(low), std::min(nearest, static_cast<int>(high) - side + 1));
    };
    return {along(at.x, body.low.x, body.high.x), along(at.y, body.low.y, body.high.y)};
}

std::optional<TileCoord> TileQuery::tile_under(Vec2 position) const {
    const TileCoord tile = nearest_tile(position);
    return layer_.blocked().rows.at(tile.x, tile.y) ? std::nullopt : std::optional(tile);
}

std::optional<Vec2> TileQuery::exit_position() {
    if (!terrain_.is_walkable(request_.from) || !is_finite(request_.to)) return std::nullopt;
    if (!starts_in_wall()) return request_.from.flat();
    NearestFitSearch search;
    search.advance(terrain_,
                   {request_.from.flat(), request_.radius, 3 * request_.radius + terrain_.tile_size_m(),
                    [&](Vec2 position) { return can_walk(request_.from.flat(), position); }},
                   work, std::numeric_limits<uint32_t>::max());
    return search.nearest;
}

SearchStatus TileQuery::find_end(TileCoord first, NearestFitSearch& search) {
    constexpr uint32_t region_work = 4, flood_work = 25;
    const Vec2 goal = request_.to.flat();
    const RegionTree& regions = layer_.regions();
    work += region_work;
    if (const std::optional<TileCoord> last =
            terrain_.fits(Position::on_tiles(goal), request_.radius) ? tile_under(goal) : std::nullopt;
        last && regions.are_connected(first, *last)) {
        search.nearest = goal;
        return SearchStatus::found;
    }
    const bool is_inside_a_wall = !terrain_.line_of_sight(Position::on_tiles(goal), Position::on_tiles(goal));
    if (!(request_.reach_m > 0) || is_inside_a_wall) return SearchStatus::no_path;
    const uint64_t region = regions.region_at(first);
    const auto will_do = [&](Vec2 position) {
        const std::optional<TileCoord> tile = tile_under(position);
        if (!tile) return false;
        work += regions.clusters().at(ClusterGrid::cluster_of(*tile)).is_one_area ? region_work : flood_work;
        if (regions.region_at(*tile) != region) return false;
        work += line_work(position, goal);
        return terrain_.line_of_sight(Position::on_tiles(position), Position::on_tiles(goal));
    };
    if (!search.advance(terrain_, {goal, request_.radius, request_.reach_m, will_do}, work, work_limit))
        return SearchStatus::unfinished;
    return search.nearest ? SearchStatus::found : SearchStatus::no_path;
}

void TileQuery::smooth(Vec2 start, std::vector<Vec2>& waypoints, size_t first) {
    pull_string(start, waypoints, first,
                [&](Vec2 anchor, Vec2 /*waypoint*/, Vec2 next) { return can_walk(anchor, next); });
}

void TileQuery::smooth_by_cost(Vec2 start, std::vector<Vec2>& waypoints, size_t first) {
    pull_string(start, waypoints, first, [&](Vec2 anchor, Vec2 waypoint, Vec2 next) {
        return can_walk(anchor, next) &&
               cost_of(anchor, next) <= (cost_of(anchor, waypoint) + cost_of(waypoint, next)) * PathCosts::rounding;
    });
}

void TileQuery::tighten(Vec2 start, std::vector<Vec2>& waypoints) {
    const float long_segment_m = 8 * terrain_.tile_size_m();
    const float near_m = 3 * terrain_.tile_size_m();
    for (size_t i = 0; i + 1 < waypoints.size() && work < work_limit; ++i) {
        const Vec2 before = i == 0 ? start : waypoints[i - 1];
        const Vec2 after = waypoints[i + 1];
        const Vec2 corner = waypoints[i];
        const float in_m = distance(before, corner);
        const float out_m = distance(corner, after);
        if (std::min(in_m, out_m) < long_segment_m) continue;
        const bool is_nearly_straight = in_m + out_m < 1.005F * distance(before, after);
        if (is_nearly_straight ||
            !can_walk(corner + (before - corner) * (near_m / in_m), corner + (after - corner) * (near_m / out_m)))
            continue;
        Vec2 waypoint =
            furthest(corner, before, std::max(near_m, in_m / 8), [&](Vec2 at) { return can_walk(at, after); });
        waypoint =
            furthest(waypoint, after, std::max(near_m, out_m / 8), [&](Vec2 at) { return can_walk(before, at); });
        if (waypoint != corner && can_walk(before, waypoint) && can_walk(waypoint, after)) waypoints[i] = waypoint;
    }
}

}  // namespace hearsay
