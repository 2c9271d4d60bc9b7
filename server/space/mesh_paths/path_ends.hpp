#pragma once

#include <functional>

#include "space/mesh_paths/nav_graph.hpp"

namespace hearsay {

class Terrain;

/// Where a path begins. A body that stands on closed terrain or against an obstacle first steps to the nearest open
/// place.
std::optional<NavPlace> start_of_path(NavGraph& graph, const PathRequest& request);

/// The places where a path may end, best first: the goal, and then the nearest ones within reach that have it in sight.
/// It leaves out those that terrain and links do not join to the start.
class PathEnds {
public:
    PathEnds(NavGraph& graph, const Terrain& terrain, const PathRequest& request, const NavPlace& start);

    /// The best whose area passes the test. Each call carries on from the last.
    std::optional<NavPlace> next(const std::function<bool(const NavArea&)>& is_wanted);

private:
    bool is_joined(const NavPolygon& polygon) const;
    void list_near_places();

    NavGraph& graph_;
    const Terrain& terrain_;
    const PathRequest& request_;
    std::span<const uint32_t> regions_;
    uint32_t region_;
    bool has_tried_goal_ = false;
    std::optional<std::vector<NavPlace>> near_;  ///< Best last.
    int sight_tests_left_ = 64;
};

}  // namespace hearsay
