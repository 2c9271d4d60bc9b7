#include "space/mesh_paths/path_ends.hpp"

#include "space/mesh/mesh_terrain.hpp"
#include "space/terrain.hpp"

namespace hearsay {
namespace {

constexpr uint32_t line_work = 40, sorting_work = 4;

/// The places of the polygons that pass the test, within reach of the point.
std::vector<NavPlace> places_around(NavGraph& graph, Vec3 point, float reach_m, auto is_wanted) {
    std::vector<NavPlace> places;
    if (!is_finite(point.flat()) || !(reach_m >= 0)) return places;
    for (const NavPolygon* polygon : graph.ground().nav_mesh().polygons_in(Aabb2::around(point.flat(), reach_m))) {
        ++graph.work;
        if (is_wanted(*polygon)) graph.add_places_of(*polygon, point.flat(), places);
    }
    std::erase_if(places, [&](const NavPlace& place) { return distance_3d(place.point, point) > reach_m; });
    graph.work += sorting_work * static_cast<uint32_t>(places.size());
    return places;
}

}  // namespace

std::optional<NavPlace> start_of_path(NavGraph& graph, const PathRequest& request) {
    constexpr float step_out_m = 1;
    constexpr size_t max_tries = 16;
    const MeshTerrain& ground = graph.ground();
    graph.work += line_work;
    const std::optional<NavPoint> under = ground.nav_point_at(request.from.point());
    if (!under) return std::nullopt;
    if (const std::optional<NavPlace> place = graph.place_near(*under, 2 * NavGraph::clearance_m)) return place;
    std::vector<NavPlace> near =
        places_around(graph, under->point, step_out_m + 3 * request.radius,
                      [&](const NavPolygon& polygon) { return polygon.region == under->polygon->region; });
    std::ranges::stable_sort(near, {}, [&](const NavPlace& it) { return distance_3d(it.point, under->point); });
    for (const NavPlace& place : std::span(near).first(std::min(near.size(), max_tries))) {
        graph.work += line_work;
        if (ground.can_walk(Position::at(under->point), Position::at(place.point))) return place;
    }
    return std::nullopt;
}

PathEnds::PathEnds(NavGraph& graph, const Terrain& terrain, const PathRequest& request, const NavPlace& start)
    : graph_(graph),
      terrain_(terrain),
      request_(request),
      regions_(graph.clusters().regions(graph.costs().closed)),
      region_(regions_[graph.clusters().index_of(start.area.polygon->ref)]) {}

bool PathEnds::is_joined(const NavPolygon& polygon) const {
    return regions_[graph_.clusters().index_of(polygon.ref)] == region_;
}

void PathEnds::list_near_places() {
    // Of two sides of an obstacle, it prefers the one that faces the start.
    constexpr float start_weight = 0.2F;
    const Vec3 goal = request_.to.point();
    near_ = places_around(graph_, goal, request_.reach_m, [&](const NavPolygon& it) { return is_joined(it); });
    std::ranges::stable_sort(*near_, std::greater{}, [&](const NavPlace& it) {
        return distance_3d(it.point, goal) + start_weight * distance_3d(it.point, request_.from.point());
    });
}

std::optional<NavPlace> PathEnds::next(const std::function<bool(const NavArea&)>& is_wanted) {
    const MeshTerrain& ground = graph_.ground();
    if (!std::exchange(has_tried_goal_, true)) {
        // A goal in the margin counts as reached from the boundary edge.
        const std::optional<NavPoint> floor = ground.floor_at(request_.to.point());
        if (floor && is_joined(*floor->polygon))
            if (const auto place = graph_.place_near(*floor, 2 * NavGraph::clearance_m);
                place && is_wanted(place->area))
                return place;
    }
    if (!near_) list_near_places();
    while (!near_->empty() && sight_tests_left_ > 0) {
        const NavPlace place = near_->back();
        near_->pop_back();
        if (!is_wanted(place.area)) continue;
        --sight_tests_left_;
        graph_.work += line_work;
        const Position position = graph_.position_of(place);
        if (distance_3d(position.point(), request_.to.point()) <= request_.reach_m &&
            terrain_.line_of_sight(position, request_.to))
            return place;
    }
    return std::nullopt;
}

}  // namespace hearsay
