#pragma once

#include <cstdint>
#include <deque>
#include <unordered_map>
#include <vector>

#include "core/fields/hash_fields.hpp"
#include "space/pathfinding/cluster_grid.hpp"

namespace hearsay {

/// Resumable A* over the entrances between clusters. It takes the way across an area to be straight, so its result is
/// a corridor for a search on tiles to follow. It stores only the entrances that it reaches.
///
/// Tiles may change between calls. The corridor may then be cut, or be missed.
struct ClusterSearch {
    /// The first tile past an entrance, or for node 0 the source.
    struct Node {
        TileCoord tile;
        uint32_t parent = 0;
        uint32_t side = 0;  ///< Of the tile's cluster, by which it was entered.

        HEARSAY_FIELDS(tile, as_plain(parent), as_plain(side))
    };

    struct Candidate {
        Node node;
        uint32_t cost = 0;
        uint32_t estimate = 0;

        HEARSAY_FIELDS(node, as_plain(cost), as_plain(estimate))
    };

    std::deque<Node> nodes;       ///< Those expanded, in order. A deque grows without copying.
    std::vector<Candidate> open;  ///< A heap.
    /// For each cluster, the tiles of its north and west sides where a node has crossed.
    std::unordered_map<uint32_t, uint64_t> crossed;
    Hasher nodes_hash;  ///< Kept up as they are added, since there may be half a million.

    void start(TileCoord source) { *this = {.open = {{.node = {source}}}}; }

    /// Adds to `work`, and pauses when that reaches `work_limit`. Once found, the last node is in the area of `target`,
    /// and its parents lead to the source.
    SearchStatus advance(const ClusterGrid& grid, const BitPlane& blocked, TileCoord target, uint32_t& work,
                         uint32_t work_limit);

    /// Adds a node, unless one has crossed at the same place. Returns whether it did.
    bool close(const Node& node);

    void hash_into(Hasher& hasher) const {
        hasher.add(nodes_hash.value());
        hash_fields(hasher, open);
    }
};

}  // namespace hearsay
