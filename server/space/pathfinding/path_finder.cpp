#include "space/pathfinding/path_finder.hpp"

#include "space/mesh/mesh_terrain.hpp"
#include "space/pathfinding/path_scratch.hpp"

namespace hearsay {

/// The state of one path request.
class PathFinder::PathQuery {
public:
    PathQuery(const PathFinder& finder, const PathRequest& request, JumpPointSearch& search)
        : terrain_(finder.terrain_),
          request_(request),
          search_(search),
          side_(terrain_.side_in_tiles(request.radius)),
          walkability_(side_ == 1 ? terrain_.floor_ : finder.wide_walkability_.at(side_)) {}

    uint32_t work() const { return work_; }

    bool route(std::vector<Vec2>& waypoints) {
        if (!terrain_.is_walkable(request_.from) || !is_finite(request_.to)) return false;
        const std::optional<Vec2> start = exit_position();
        if (!start || !route_from(*start, waypoints)) return false;
        if (*start != request_.from && *start != waypoints.front()) waypoints.insert(waypoints.begin(), *start);
        return true;
    }

private:
    /// The body fits at `start`.
    bool route_from(Vec2 start, std::vector<Vec2>& waypoints) {
        if (can_walk(start, request_.to)) {
            waypoints.push_back(request_.to);
            return true;
        }
        const std::optional<TileCoord> first = tile_under(start);
        const std::optional<Vec2> end = first ? end_within(walkability_.region(*first)) : std::nullopt;
        const std::optional<TileCoord> last = end ? tile_under(*end) : std::nullopt;
        if (!last) return false;
        if (*end != request_.to && can_walk(start, *end)) {
            waypoints.push_back(*end);
            return true;
        }
        const bool found = search_.run(walkability_.blocked(), *first, *last);
        work_ += search_.work();
        if (!found) return false;
        for (const TileCoord turn : search_.turns()) waypoints.push_back(position_on(turn));
        waypoints.push_back(*end);
        smooth(start, waypoints);
        tighten(start, waypoints);
        return true;
    }

    bool can_walk(Vec2 from, Vec2 to) {
        const Vec2 tiles = terrain_.in_tiles(to - from);
        const float rows = std::min({std::abs(tiles.x), std::abs(tiles.y), terrain_.extent_.y});
        work_ += side_ + static_cast<uint32_t>(rows);
        return terrain_.can_walk(from, to, request_.radius);
    }

    Vec2 position_on(TileCoord tile) const {
        const float middle = static_cast<float>(side_) / 2;
        return Vec2{static_cast<float>(tile.x) + middle, static_cast<float>(tile.y) + middle} * terrain_.tile_size_m_;
    }

    /// For a body that fits: the nearest open tile among those that it already overlaps.
    std::optional<TileCoord> tile_under(Vec2 position) const {
        const Vec2 at = terrain_.in_tiles(position);
        const Aabb2 body = Aabb2::around(at, terrain_.half_side(request_.radius) - terrain_.skin_);
        const auto along = [&](float centre, float low, float high) {
            const auto nearest = static_cast<int>(centre - static_cast<float>(side_ - 1) / 2);
            return std::max(static_cast<int>(low), std::min(nearest, static_cast<int>(high) - side_ + 1));
        };
        const TileCoord tile{along(at.x, body.low.x, body.high.x), along(at.y, body.low.y, body.high.y)};
        if (walkability_.blocked().rows.at(tile.x, tile.y)) return std::nullopt;
        return tile;
    }

    /// Where the body stands, or, when it overlaps a wall there, the nearest position where it would not.
    std::optional<Vec2> exit_position() {
        if (terrain_.fits(request_.from, request_.radius)) return request_.from;
        const auto is_walked_to = [&](Vec2 position) { return can_walk(request_.from, position); };
        return terrain_.nearest_fit(request_.from, request_.radius, 3 * request_.radius + terrain_.tile_size_m_,
                                    is_walked_to, work_);
    }

    std::optional<Vec2> end_within(uint32_t region) {
        const auto is_in_region = [&](Vec2 position) {
            const std::optional<TileCoord> tile = tile_under(position);
            return tile && walkability_.region(*tile) == region;
        };
        if (terrain_.fits(request_.to, request_.radius) && is_in_region(request_.to)) return request_.to;
        const bool is_inside_a_wall = !terrain_.line_of_sight(request_.to, request_.to);
        if (!(request_.reach_m > 0) || is_inside_a_wall) return std::nullopt;
        const auto will_do = [&](Vec2 position) {
            return is_in_region(position) && terrain_.line_of_sight(position, request_.to);
        };
        return terrain_.nearest_fit(request_.to, request_.radius, request_.reach_m, will_do, work_);
    }

    /// String pulling: drops each waypoint that the body can skip by walking straight.
    void smooth(Vec2 start, std::vector<Vec2>& waypoints) {
        Vec2 anchor = start;
        size_t kept = 0;
        for (size_t i = 0; i + 1 < waypoints.size(); ++i) {
            if (waypoints[i] == anchor || waypoints[i] == waypoints[i + 1] || can_walk(anchor, waypoints[i + 1]))
                continue;
            anchor = waypoints[kept++] = waypoints[i];
        }
        waypoints[kept] = waypoints.back();
        waypoints.resize(kept + 1);
    }

    /// A grid path often turns far from the wall that it avoids. This slides such a waypoint along both its segments.
    void tighten(Vec2 start, std::vector<Vec2>& waypoints) {
        const float long_segment_m = 8 * terrain_.tile_size_m_;
        for (size_t i = 0; i + 1 < waypoints.size(); ++i) {
            const Vec2 before = i == 0 ? start : waypoints[i - 1];
            const Vec2 after = waypoints[i + 1];
            if (std::min(distance(before, waypoints[i]), distance(waypoints[i], after)) < long_segment_m) continue;
            Vec2 waypoint = furthest(waypoints[i], before, [&](Vec2 position) { return can_walk(position, after); });
            waypoint = furthest(waypoint, after, [&](Vec2 position) { return can_walk(before, position); });
            if (can_walk(before, waypoint) && can_walk(waypoint, after)) waypoints[i] = waypoint;
        }
    }

    /// Bisects between `good` and `bad` for a far position that still passes `will_do`.
    template <class Test>
    Vec2 furthest(Vec2 good, Vec2 bad, Test will_do) const {
        while (distance(good, bad) > 2 * terrain_.tile_size_m_) {
            const Vec2 middle = (good + bad) * 0.5F;
            (will_do(middle) ? good : bad) = middle;
        }
        return good;
    }

    const Terrain& terrain_;
    const PathRequest& request_;
    JumpPointSearch& search_;
    int side_;
    const WalkabilityGrid& walkability_;
    uint32_t work_ = 1;
};

PathFinder::PathFinder(const Terrain& terrain, std::span<const float> radii) : terrain_(terrain) {
    for (const float radius : radii) {
        const int side = terrain.side_in_tiles(radius);
        if (side > 1 && !wide_walkability_.contains(side))
            wide_walkability_.emplace(side, terrain.solid().spread(side));
    }
}

void PathFinder::note_change(TileCoord tile) {
    for (auto& [side, walkability] : wide_walkability_)
        for (int y = std::max(tile.y - side + 1, 0); y <= tile.y; ++y)
            for (int x = std::max(tile.x - side + 1, 0); x <= tile.x; ++x)
                walkability.set_blocked({x, y}, terrain_.solid().any_in({x, y}, {x + side - 1, y + side - 1}));
}

PathResult PathFinder::find(const PathRequest& request, std::vector<Vec2>& waypoints) const {
    PathScratch scratch;
    return find(request, waypoints, scratch);
}

PathResult PathFinder::find(const PathRequest& request, std::vector<Vec2>& waypoints, PathScratch& scratch) const {
    if (const MeshTerrain* mesh = terrain_.mesh()) {
        PathResult result;
        result.found = mesh->find_path(request.from, request.to, request.reach_m, waypoints, result.work, scratch.mesh);
        return result;
    }
    waypoints.clear();
    PathQuery query(*this, request, scratch.tiles);
    const bool found = query.route(waypoints);
    return {found, query.work()};
}

}  // namespace hearsay
