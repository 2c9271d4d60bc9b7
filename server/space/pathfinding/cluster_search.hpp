#pragma once

#include <cstdint>
#include <deque>
#include <unordered_map>
#include <vector>

#include "core/fields/hash_fields.hpp"
#include "space/pathfinding/cluster_grid.hpp"

namespace hearsay {

class TileQuery;
class WeightedSearch;

/// Resumable A* over the entrances between clusters. It takes the way across an area to be straight, so its result is
/// a corridor for a search on tiles to follow. It stores only the entrances that it reaches. For a weighted request, it
/// takes the costs across an area from ClusterCosts.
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

        /// As a `cost`, it marks the way from the parent to the target, which is in the parent's area.
        static constexpr uint32_t arrival = 0xffffffff;

        HEARSAY_FIELDS(node, as_plain(cost), as_plain(estimate))
    };

    std::deque<Node> nodes;       ///< Those expanded, in order. A deque grows without copying.
    std::vector<Candidate> open;  ///< A heap.
    /// For each cluster, the tiles of its north and west sides where a node has crossed.
    std::unordered_map<uint32_t, uint64_t> crossed;
    Hasher nodes_hash;  ///< Kept up as they are added, since there may be half a million.

    void start(TileCoord source) { *this = {.open = {{.node = {source}}}}; }

    /// Adds to the query's work, and pauses at its limit. Once found, the node `last` is in the area of `target`, and
    /// its parents lead to the source.
    SearchStatus advance(TileQuery& query, WeightedSearch& tiles, TileCoord target, uint32_t& last);

    /// Adds a node, unless one has crossed at the same place. Returns whether it did.
    bool close(const Node& node);

    void hash_into(Hasher& hasher) const {
        hasher.add(nodes_hash.value());
        hash_fields(hasher, open);
    }

private:
    void expand(const Candidate& from, uint32_t area, const ClusterGrid& grid, TileCoord target);
    void expand_by_cost(const Candidate& from, uint32_t area, TileQuery& query, WeightedSearch& tiles,
                        TileCoord target);
    void add_exit(TileCoord beyond, int side, uint32_t cost, uint32_t rest);
};

}  // namespace hearsay
