#include "space/mesh_paths/mesh_path_finder.hpp"

#include <limits>

#include "space/mesh/mesh_terrain.hpp"
#include "space/mesh_paths/path_ends.hpp"
#include "space/mesh_paths/string_pulling.hpp"
#include "space/pathfinding/tile_costs.hpp"
#include "space/terrain.hpp"

namespace hearsay {
namespace {

/// One slice of work on one request.
class MeshQuery {
public:
    MeshQuery(const Terrain& terrain, const MeshTerrain& ground, const PolygonClusters& clusters,
              const PathRequest& request, AreaSearch& scratch, uint32_t work_limit)
        : terrain_(terrain),
          request_(request),
          graph_(ground, clusters, terrain.boxes(), request),
          polygons_(scratch),
          work_limit_(work_limit) {}

    PathResult result(SearchStatus status) const {
        return {status == SearchStatus::found, graph_.work, status == SearchStatus::unfinished};
    }

    SearchStatus find_directly(std::vector<Position>& waypoints) {
        const std::optional<NavPlace> start = start_of_path(graph_, request_);
        if (!start) return SearchStatus::no_path;
        PathEnds ends(graph_, terrain_, request_, *start);
        std::optional<NavPlace> end = ends.next([](const NavArea& /*area*/) { return true; });
        if (!end) return SearchStatus::no_path;
        const SearchStatus status = search_polygons(*start, *end, work_limit_);
        if (status == SearchStatus::unfinished) return status;
        // A search that fails has been everywhere that the body can go.
        if (status == SearchStatus::no_path)
            end = ends.next([&](const NavArea& area) { return polygons_.by_key.contains(area.key); });
        if (!end) return SearchStatus::no_path;

        std::vector<NavTurn> turns{{*start}};
        pull_string(graph_, polygons_, polygons_.by_key.at(end->area.key), *end, turns);
        skip_turns(graph_, turns);
        add_step_out(*start, waypoints);
        for (const NavTurn& turn : std::span(turns).subspan(1)) waypoints.push_back(waypoint_at(turn));
        end_at_goal(waypoints.back());
        return SearchStatus::found;
    }

    SearchStatus advance(MeshSearch& search, size_t max_waypoints) {
        constexpr uint32_t max_restarts = 8;
        do {
            if (search.path.empty()) {
                if (const SearchStatus status = find_corridor(search); status != SearchStatus::found) return status;
            } else if (!refine(search)) {
                // An obstacle has cut the corridor since it was found.
                if (search.restarts == max_restarts) return SearchStatus::no_path;
                search = {.restarts = search.restarts + 1};
            } else if (!search.is_partial()) {
                end_at_goal(search.path.back());
                return SearchStatus::found;
            } else if (search.path.size() >= max_waypoints) {
                return SearchStatus::found;
            }
        } while (graph_.work < work_limit_);
        return SearchStatus::unfinished;
    }

private:
    SearchStatus search_polygons(const NavPlace& start, const NavPlace& end, uint32_t work_limit) {
        polygons_.clear();
        polygons_.add_source(start);
        return polygons_.advance(graph_, end, work_limit);
    }

    Position waypoint_at(const NavTurn& turn) {
        constexpr uint32_t standing_work = 40;
        graph_.work += standing_work;
        return turn.is_link_end ? Position::at(turn.place.point) : graph_.position_of(turn.place);
    }

    void add_step_out(const NavPlace& start, std::vector<Position>& path) {
        constexpr float slight_m = 0.1F;
        if (distance(start.point.flat(), request_.from.flat()) > slight_m) path.push_back(waypoint_at({start}));
    }

    /// A move recognises its goal by equality.
    void end_at_goal(Position& end) const {
        const bool is_level = std::abs(end.z - request_.to.z) <= graph_.ground().settings().height_m / 2;
        if (end.flat() == request_.to.flat() && is_level) end = request_.to;
    }

    SearchStatus find_corridor(MeshSearch& search) {
        graph_.scope = {.by_clusters = true, .is_backward = true};
        const std::optional<NavPlace> start = start_of_path(graph_, request_);
        if (!start) return SearchStatus::no_path;
        AreaSearch& corridor = search.corridor;
        PathEnds ends(graph_, terrain_, request_, *start);
        SearchStatus status = corridor.advance(graph_, *start, work_limit_);
        // No area that a failed search has been in can be reached, so the next end shares its nodes.
        while (status == SearchStatus::no_path) {
            const auto end = ends.next([&](const NavArea& area) { return !corridor.by_key.contains(area.key); });
            if (!end) return status;
            corridor.add_source(*end);
            status = corridor.advance(graph_, *start, work_limit_);
        }
        if (status != SearchStatus::found) return status;
        search.node = corridor.found;
        search.last_polygon = start->area.polygon->ref;
        search.path = {request_.from};
        add_step_out(*start, search.path);
        return status;
    }

    /// Moves `search.node` a few clusters on. Returns those clusters and their neighbours, sorted.
    std::vector<uint32_t> next_window(MeshSearch& search) {
        constexpr size_t window_clusters = 6;
        const PolygonClusters& clusters = graph_.clusters();
        std::vector<uint32_t> window{clusters.index_of(search.last_polygon)};
        while (true) {
            const AreaSearch::Node& node = search.corridor.nodes[search.node];
            if (const uint32_t cluster = clusters.index_of(node.polygon); cluster != window.back())
                window.push_back(cluster);
            if (!search.is_partial() || (window.size() >= window_clusters && place_of(node))) break;
            search.node = node.parent;
        }
        for (size_t at = window.size(); at-- > 0;)
            std::ranges::copy(clusters.at(window[at]).neighbours, std::back_inserter(window));
        graph_.work += static_cast<uint32_t>(window.size());
        std::ranges::sort(window);
        window.erase(std::unique(window.begin(), window.end()), window.end());
        return window;
    }

    std::optional<NavPlace> place_of(const AreaSearch::Node& node) {
        const NavPoint point{&graph_.polygon(node.polygon), node.point.point()};
        const std::optional<NavArea> area = graph_.find_area(node.key, point);
        return area ? std::optional(NavPlace{*area, point.point}) : std::nullopt;
    }

    std::optional<NavPlace> place_at(uint32_t ref, Position position) {
        const NavPolygon& polygon = graph_.polygon(ref);
        return graph_.place_near({&polygon, at_height(polygon.nearest_to(position.flat()), position.z)}, 0.1F);
    }

    /// Extends the path over the next window of the corridor. Returns false if there is no way.
    bool refine(MeshSearch& search) {
        graph_.scope = {};
        std::vector<Position>& path = search.path;
        const std::vector<uint32_t> window = next_window(search);
        const std::optional<NavPlace> start = place_at(search.last_polygon, path.back());
        const std::optional<NavPlace> end = place_of(search.corridor.nodes[search.node]);
        if (!start || !end) return false;
        const std::optional<NavPlace> previous =
            search.segment_cost > 0 ? place_at(search.previous_polygon, path[path.size() - 2]) : std::nullopt;

        graph_.scope.within = window;
        const bool is_found =
            search_polygons(*start, *end, std::numeric_limits<uint32_t>::max()) == SearchStatus::found;
        std::vector<NavTurn> turns;
        if (previous) turns.push_back({*previous});
        turns.push_back({*start, search.segment_cost});
        if (is_found) pull_string(graph_, polygons_, polygons_.found, *end, turns);
        graph_.scope = {};
        if (!is_found) return false;

        skip_turns(graph_, turns);
        if (previous) path.pop_back();
        for (const NavTurn& turn : std::span(turns).subspan(1)) path.push_back(waypoint_at(turn));
        search.last_polygon = end->area.polygon->ref;
        search.previous_polygon = turns[turns.size() - 2].place.area.polygon->ref;
        search.segment_cost = turns.back().cost;
        return true;
    }

    const Terrain& terrain_;
    const PathRequest& request_;
    NavGraph graph_;
    AreaSearch& polygons_;
    uint32_t work_limit_;
};

}  // namespace

MeshPathFinder::MeshPathFinder(const Terrain& terrain, const MeshTerrain& ground)
    : terrain_(terrain), ground_(ground), clusters_(ground.nav_mesh(), ground.links()) {}

PathResult MeshPathFinder::find_directly(const PathRequest& request, std::vector<Position>& waypoints,
                                         AreaSearch& scratch, uint32_t work_limit) const {
    waypoints.clear();
    MeshQuery query(terrain_, ground_, clusters_, request, scratch, work_limit);
    return query.result(query.find_directly(waypoints));
}

PathResult MeshPathFinder::advance(const PathRequest& request, MeshSearch& search, AreaSearch& scratch,
                                   uint32_t work_limit, size_t max_waypoints) const {
    MeshQuery query(terrain_, ground_, clusters_, request, scratch, work_limit);
    return query.result(query.advance(search, max_waypoints));
}

}  // namespace hearsay
