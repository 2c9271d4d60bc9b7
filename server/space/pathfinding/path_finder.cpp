#include "space/pathfinding/path_finder.hpp"

#include <algorithm>
#include <cassert>
#include <limits>

#include "space/mesh_paths/mesh_path_finder.hpp"
#include "space/pathfinding/hierarchical_search.hpp"
#include "space/pathfinding/path_scratch.hpp"
#include "space/pathfinding/tile_query.hpp"

namespace hearsay {
namespace {

/// A short search does without landmarks, whose table is seldom in the cache.
SearchStatus search_tiles(TileQuery& query, JumpPointSearch& search, TileCoord first, TileCoord last) {
    constexpr uint32_t short_cost = 32 * straight_cost, short_work = 500;
    const NavigationLayer& layer = query.layer();
    const auto run = [&](const Landmarks* landmarks, uint32_t most_work) {
        const uint32_t left = query.work_limit - std::min(query.work, query.work_limit);
        const SearchStatus status =
            search.run(layer.blocked(), first, last, {.work_limit = std::min(left, most_work), .landmarks = landmarks});
        query.work += search.work();
        return status;
    };
    if (layer.landmarks().empty()) return run(nullptr, query.work_limit);
    const SearchStatus status =
        octile_cost(first, last) < short_cost ? run(nullptr, short_work) : SearchStatus::unfinished;
    return status == SearchStatus::unfinished ? run(&layer.landmarks(), query.work_limit) : status;
}

/// The body fits at `start`.
SearchStatus route_from(Vec2 start, TileQuery& query, JumpPointSearch& search, std::vector<Vec2>& waypoints) {
    const Vec2 goal = query.request().to.flat();
    if (query.can_walk(start, goal)) {
        waypoints.push_back(goal);
        return SearchStatus::found;
    }
    const std::optional<TileCoord> first = query.tile_under(start);
    if (!first) return SearchStatus::no_path;
    NearestFitSearch end_search;
    if (const SearchStatus status = query.find_end(*first, end_search); status != SearchStatus::found) return status;
    const Vec2 end = end_search.nearest.value_or(goal);
    if (end != goal && query.can_walk(start, end)) {
        waypoints.push_back(end);
        return SearchStatus::found;
    }
    const SearchStatus status = search_tiles(query, search, *first, query.nearest_tile(end));
    if (status != SearchStatus::found) return status;
    for (const TileCoord turn : search.turns()) waypoints.push_back(query.position_on(turn));
    waypoints.push_back(end);
    query.smooth(start, waypoints);
    query.tighten(start, waypoints);
    return status;
}

/// Given the shortest path, replaces it with the cheapest where the two may differ.
SearchStatus weigh_route(Vec2 start, TileQuery& query, WeightedSearch& search, std::vector<Vec2>& waypoints) {
    constexpr int window_tiles = 384;
    const Vec2 end = waypoints.back();
    float length_m = 0;
    float cost = 0;
    for (Vec2 from = start; const Vec2 to : waypoints) {
        length_m += distance(from, to);
        cost += query.cost_of(std::exchange(from, to), to);
    }
    const std::optional<TileCoord> first = query.tile_under(start);
    const std::optional<TileCoord> last = query.tile_under(end);
    if (!first || !last || query.costs().is_cheapest(start, end, length_m, cost)) return SearchStatus::found;

    const TileCoord corner{(first->x + last->x - window_tiles) / 2, (first->y + last->y - window_tiles) / 2};
    const TileBox window{{std::max(corner.x, 0), std::max(corner.y, 0)},
                         {std::min(corner.x + window_tiles, query.terrain().width()) - 1,
                          std::min(corner.y + window_tiles, query.terrain().height()) - 1}};
    if (!window.contains(*first) || !window.contains(*last)) return SearchStatus::unfinished;
    const SearchStatus status = search.run(query, *first, *last,
                                           {.box = window,
                                            .least = query.costs().least_between(start, end, cost),
                                            .work_limit = query.work_limit,
                                            .gives_up_at_edge = true});
    // A straight line may pass where no path from tile to tile does.
    if (status != SearchStatus::found) return status == SearchStatus::no_path ? SearchStatus::found : status;
    std::vector<Vec2> weighted;
    for (const TileCoord turn : search.turns()) weighted.push_back(query.position_on(turn));
    weighted.push_back(end);
    query.smooth_by_cost(start, weighted);
    for (Vec2 from = start; const Vec2 to : weighted) cost -= query.cost_of(std::exchange(from, to), to);
    if (cost > 0) waypoints = std::move(weighted);
    return status;
}

}  // namespace

PathFinder::PathFinder(const Terrain& terrain, std::span<const float> radii,
                       std::span<const std::vector<float>> radii_in_views)
    : terrain_(terrain) {
    for (size_t view = 0; view < radii_in_views.size(); ++view)
        views_.push_back(std::make_unique<PathFinder>(terrain.view(view + 1), radii_in_views[view]));
    if (terrain.mesh() != nullptr) {
        on_mesh_ = std::make_unique<MeshPathFinder>(terrain, *terrain.mesh());
        return;
    }
    for (const float radius : radii) {
        const int side = terrain.side_in_tiles(radius);
        if (std::ranges::count(layers_, side, &NavigationLayer::side) == 0)
            layers_.push_back(std::make_unique<NavigationLayer>(terrain, side));
    }
}

PathFinder::~PathFinder() = default;

const NavigationLayer& PathFinder::layer_for(float radius) const {
    const auto layer = std::ranges::find(layers_, terrain_.side_in_tiles(radius), &NavigationLayer::side);
    assert(layer != layers_.end());
    return **layer;
}

uint32_t PathFinder::note_changes(std::span<const TileCoord> tiles) {
    uint32_t work = 0;
    for (const std::unique_ptr<NavigationLayer>& layer : layers_) work += layer->update(tiles);
    for (const std::unique_ptr<PathFinder>& view : views_) work += view->note_changes(tiles);
    return work;
}

PathResult PathFinder::find(const PathRequest& request, std::vector<Position>& waypoints) const {
    PathScratch scratch;
    return find(request, waypoints, scratch);
}

PathResult PathFinder::find(const PathRequest& request, std::vector<Position>& waypoints, PathScratch& scratch) const {
    const PathResult direct = find_directly(request, waypoints, scratch, max_direct_work);
    if (!direct.is_unfinished) return direct;
    HierarchicalSearch search{request};
    PathResult result =
        advance(search, scratch, std::numeric_limits<uint32_t>::max(), std::numeric_limits<size_t>::max());
    result.work += direct.work;
    if (result.found) waypoints = search.waypoints(1);
    return result;
}

PathResult PathFinder::find_directly(const PathRequest& request, std::vector<Position>& waypoints, PathScratch& scratch,
                                     uint32_t work_limit) const {
    if (on_mesh_) return on_mesh_->find_directly(request, waypoints, scratch.mesh, work_limit);
    std::vector<Vec2>& path = scratch.tile_path;
    path.clear();
    TileQuery query(terrain_, layer_for(request.radius), request, work_limit);
    const std::optional<Vec2> start = query.exit_position();
    SearchStatus status = start ? route_from(*start, query, scratch.tiles, path) : SearchStatus::no_path;
    if (status == SearchStatus::found && request.is_weighted())
        status = weigh_route(*start, query, scratch.weighted, path);
    if (status == SearchStatus::found && start != request.from.flat() && start != path.front())
        path.insert(path.begin(), *start);
    waypoints.resize(path.size());
    std::ranges::transform(path, waypoints.begin(), Position::on_tiles);
    return query.result(status);
}

}  // namespace hearsay
