#pragma once

#include <optional>
#include <vector>

#include "space/nearest_fit.hpp"
#include "space/pathfinding/navigation_layer.hpp"
#include "space/pathfinding/path_costs.hpp"
#include "space/pathfinding/path_request.hpp"

namespace hearsay {

/// What a path request on tiles needs besides the search: its endpoints, and string pulling. It counts the work.
class TileQuery {
public:
    TileQuery(const Terrain& terrain, const NavigationLayer& layer, const PathRequest& request, uint32_t limit)
        : work_limit(limit),
          terrain_(terrain),
          layer_(layer),
          request_(request),
          costs_(terrain, request.travels, request.avoided) {}

    const Terrain& terrain() const { return terrain_; }
    const PathCosts& costs() const { return costs_; }
    const NavigationLayer& layer() const { return layer_; }
    const PathRequest& request() const { return request_; }
    PathResult result(SearchStatus status) const {
        return {status == SearchStatus::found, work, status == SearchStatus::unfinished};
    }

    bool can_walk(Vec2 from, Vec2 to);
    float cost_of(Vec2 from, Vec2 to);

    Vec2 position_on(TileCoord tile) const {
        const float middle = static_cast<float>(layer_.side()) / 2;
        return Vec2{static_cast<float>(tile.x) + middle, static_cast<float>(tile.y) + middle} * terrain_.tile_size_m();
    }

    /// For a body that fits: the nearest tile of the layer among those that it already overlaps.
    TileCoord nearest_tile(Vec2 position) const;
    /// The same, if it is open.
    std::optional<TileCoord> tile_under(Vec2 position) const;

    bool starts_in_wall() const { return !terrain_.fits(request_.from, request_.radius); }

    /// Where the body stands, or, when it overlaps a wall there, the nearest position where it would not.
    std::optional<Vec2> exit_position();

    /// Finds where a path from `first` ends, and leaves it in `search.nearest`.
    SearchStatus find_end(TileCoord first, NearestFitSearch& search);

    /// String pulling: from `first` on, drops each waypoint that a body at `start` can skip by walking straight.
    void smooth(Vec2 start, std::vector<Vec2>& waypoints, size_t first = 0);

    /// The same for a weighted path: a waypoint is skipped only where that costs no more.
    void smooth_by_cost(Vec2 start, std::vector<Vec2>& waypoints, size_t first = 0);

    /// A grid path often turns far from the wall that it avoids. This slides such a waypoint along both its segments.
    void tighten(Vec2 start, std::vector<Vec2>& waypoints);

    uint32_t work = 1;
    uint32_t work_limit;

private:
    uint32_t line_work(Vec2 from, Vec2 to) const;

    const Terrain& terrain_;
    const NavigationLayer& layer_;
    const PathRequest& request_;
    PathCosts costs_;
};

}  // namespace hearsay
