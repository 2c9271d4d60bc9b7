#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <utility>
#include <vector>

#include "core/fields/fields.hpp"
#include "core/math/position.hpp"

namespace hearsay {

class NavGraph;
struct NavPlace;
enum class SearchStatus : uint8_t;

/// Resumable A* over the areas of a NavGraph. It enters each area once, at the point of a portal that best suits the
/// target, so a wide polygon costs it no detour.
///
/// Obstacles may change between calls. The result may then be cut, or be missed.
struct AreaSearch {
    struct Node {
        uint64_t key = 0;
        Position point;
        uint32_t polygon = 0;
        uint32_t parent = 0;  ///< Itself, for a source.
        uint32_t exit = 0;    ///< Which of the parent's exits led here.
        float cost = 0;
        float estimate = 0;  ///< Of the whole way, `cost` included.
        bool is_closed = false;

        HEARSAY_FIELDS(as_plain(key), as_position(point), as_plain(polygon), as_plain(parent), as_plain(exit), cost,
                       estimate, is_closed)
    };

    std::vector<Node> nodes;
    uint32_t found = 0;                            ///< The node in the target's area, once there is one.
    std::vector<std::pair<float, uint32_t>> open;  ///< A heap of estimates and nodes, some of them since closed.
    boost::unordered_flat_map<uint64_t, uint32_t> by_key;

    void clear();
    /// Adds a node to `nodes` and to both indexes. Returns false if its area already has one.
    bool add(const Node& node);
    /// Returns false if the search has already been in its area.
    bool add_source(const NavPlace& source);
    /// Pauses when the graph's work reaches `work_limit`, but expands at least one node.
    SearchStatus advance(NavGraph& graph, const NavPlace& target, uint32_t work_limit);

    HEARSAY_FIELDS(nodes, as_plain(found), as_derived(open), as_derived(by_key))
};

}  // namespace hearsay
