#include "space/pathfinding/hierarchical_search.hpp"

#include <algorithm>
#include <limits>

#include "space/mesh_paths/mesh_path_finder.hpp"
#include "space/pathfinding/path_finder.hpp"
#include "space/pathfinding/path_scratch.hpp"
#include "space/pathfinding/tile_query.hpp"

namespace hearsay {
namespace {

/// A leg is searched on tiles within the box around its clusters, which bounds its work.
constexpr int leg_nodes = 6, weighted_leg_nodes = 3;
/// Each leg starts this many steps before the end of the last, so the path need not touch the entrance there.
constexpr int overlap_tiles = 24;

/// Shortens a walk by `steps`, or to its start.
void back_off(std::vector<TileCoord>& turns, int steps) {
    while (turns.size() > 1) {
        TileCoord& last = turns.back();
        const TileCoord before = turns[turns.size() - 2];
        const int length = std::max(std::abs(last.x - before.x), std::abs(last.y - before.y));
        if (length > steps) {
            last = {last.x + (before.x - last.x) / length * steps, last.y + (before.y - last.y) / length * steps};
            return;
        }
        steps -= length;
        turns.pop_back();
    }
}

/// One slice of a search. Each stage returns `found` when it is complete, and `no_path` when it has failed.
class SearchSlice {
public:
    SearchSlice(HierarchicalSearch& search, TileQuery& query, PathScratch& scratch, size_t max_waypoints)
        : search_(search), query_(query), scratch_(scratch), max_waypoints_(max_waypoints) {}

    SearchStatus run() {
        using Stage = HierarchicalSearch::Stage;
        for (;;) {
            const Stage stage = search_.stage;
            const SearchStatus status = stage == Stage::endpoints  ? find_endpoints()
                                        : stage == Stage::corridor ? find_corridor()
                                        : stage == Stage::refining ? refine()
                                                                   : check();
            if (status == SearchStatus::unfinished) return status;
            if (status == SearchStatus::found) {
                if (stage == Stage::checking) return status;
                search_.stage = static_cast<Stage>(static_cast<int>(stage) + 1);
            } else if (stage == Stage::endpoints) {
                return status;
            } else {
                // The regions promised a path, so tiles have changed since the search began.
                search_ = {search_.request};
                return SearchStatus::unfinished;
            }
        }
    }

private:
    SearchStatus find_endpoints() {
        const std::optional<Vec2> start = query_.exit_position();
        const std::optional<TileCoord> first = start ? query_.tile_under(*start) : std::nullopt;
        if (!first) return SearchStatus::no_path;
        const SearchStatus status = query_.find_end(*first, search_.end_search);
        if (status != SearchStatus::found) return status;
        search_.tile = *first;
        search_.path = {search_.request.from.flat()};
        if (*start != search_.request.from.flat()) search_.path.push_back(*start);
        search_.corridor.start(query_.nearest_tile(*search_.end_search.nearest));
        return status;
    }

    SearchStatus find_corridor() {
        return search_.corridor.advance(query_, scratch_.weighted, search_.tile, search_.node);
    }

    /// Null when no path in the box leads there.
    std::vector<TileCoord>* turns_to(TileCoord goal, const TileBox& box) {
        if (query_.request().is_weighted()) {
            const float least =
                query_.costs().ground_in({query_.position_on(box.low), query_.position_on(box.high)}).least;
            const SearchStatus status = scratch_.weighted.run(query_, search_.tile, goal, {box, least});
            return status == SearchStatus::found ? &scratch_.weighted.turns() : nullptr;
        }
        const SearchStatus status = scratch_.tiles.run(query_.layer().blocked(), search_.tile, goal, {.box = box});
        query_.work += scratch_.tiles.work();
        return status == SearchStatus::found ? &scratch_.tiles.turns() : nullptr;
    }

    SearchStatus refine() {
        do {
            if (query_.work >= query_.work_limit) return SearchStatus::unfinished;
            if (!refine_leg()) return SearchStatus::no_path;
        } while (search_.node != 0 && search_.path.size() < max_waypoints_);
        return SearchStatus::found;
    }

    bool refine_leg() {
        const std::deque<ClusterSearch::Node>& nodes = search_.corridor.nodes;
        const auto cluster_box = [&] {
            return ClusterGrid::tiles_of(ClusterGrid::cluster_of(nodes[search_.node].tile));
        };
        TileBox box = cluster_box();
        const bool is_weighted = query_.request().is_weighted();
        for (int taken = 0; taken < (is_weighted ? weighted_leg_nodes : leg_nodes); ++taken) {
            search_.node = nodes[search_.node].parent;
            box.include(cluster_box());
        }
        box = {{box.low.x - overlap_tiles, box.low.y - overlap_tiles},
               {box.high.x + overlap_tiles, box.high.y + overlap_tiles}};
        if (!box.contains(search_.tile) || query_.layer().blocked().rows.at(search_.tile.x, search_.tile.y))
            return false;
        std::vector<TileCoord>* const found = turns_to(nodes[search_.node].tile, box);
        if (found == nullptr) return false;

        std::vector<TileCoord>& turns = *found;
        const bool is_last = search_.node == 0;
        if (!is_last) back_off(turns, overlap_tiles);
        search_.tile = turns.back();
        // The last waypoint so far may be dropped too, but not the step out of a wall.
        std::vector<Vec2>& path = search_.path;
        const size_t kept = std::max<size_t>(path.size() - 1, query_.starts_in_wall() ? 2 : 1);
        for (const TileCoord turn : turns) path.push_back(query_.position_on(turn));
        if (is_last) path.push_back(*search_.end_search.nearest);
        is_weighted ? query_.smooth_by_cost(path[kept - 1], path, kept) : query_.smooth(path[kept - 1], path, kept);
        return true;
    }

    SearchStatus check() {
        const std::vector<Vec2>& path = search_.path;
        for (; search_.checked + 1 < path.size(); ++search_.checked) {
            if (query_.work >= query_.work_limit) return SearchStatus::unfinished;
            if (!query_.can_walk(path[search_.checked], path[search_.checked + 1])) return SearchStatus::no_path;
        }
        return SearchStatus::found;
    }

    HierarchicalSearch& search_;
    TileQuery& query_;
    PathScratch& scratch_;
    size_t max_waypoints_;
};

}  // namespace

PathResult PathFinder::advance(HierarchicalSearch& search, PathScratch& scratch, uint32_t work_limit,
                               size_t max_waypoints) const {
    if (on_mesh_) return on_mesh_->advance(search.request, search.on_mesh, scratch.mesh, work_limit, max_waypoints);
    TileQuery query(terrain_, layer_for(search.request.radius), search.request, work_limit);
    return query.result(SearchSlice(search, query, scratch, max_waypoints).run());
}

}  // namespace hearsay
