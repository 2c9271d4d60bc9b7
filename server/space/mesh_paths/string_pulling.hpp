#pragma once

#include <vector>

#include "space/mesh_paths/area_search.hpp"
#include "space/mesh_paths/nav_graph.hpp"

namespace hearsay {

/// A corner of a path.
struct NavTurn {
    NavPlace place;
    float cost = 0;  ///< Of the segment that leads here.
    bool is_link_end = false;
};

/// The funnel algorithm. Adds the turns of the shortest line from the last of `turns` to `end`, through the areas that
/// lead to a node of a forward search. Where the cost changes, it keeps the crossing that the search chose.
void pull_string(NavGraph& graph, const AreaSearch& search, uint32_t node, const NavPlace& end,
                 std::vector<NavTurn>& turns);

/// Removes the turns that a straight line can skip at no more cost.
void skip_turns(NavGraph& graph, std::vector<NavTurn>& turns);

}  // namespace hearsay
