#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "space/pathfinding/tile_costs.hpp"

namespace hearsay {

class TileQuery;

/// A* on tiles whose costs differ: eight directions, no corner cutting. A path costs at most 1/32 more than the
/// cheapest. It stores a node for each tile of a box, so one instance serves any map.
class WeightedSearch {
public:
    struct Options {
        TileBox box;
        float least = 0;  ///< A lower bound on the cost of a metre.
        uint32_t work_limit = std::numeric_limits<uint32_t>::max();
        bool gives_up_at_edge = false;  ///< Otherwise the path stays inside the box.
    };

    /// Searches between open tiles in the box, with the query's costs. It adds to the query's work.
    SearchStatus run(TileQuery& query, TileCoord start, TileCoord goal, const Options& options);

    /// Dijkstra's algorithm: finds the cost of every tile in the box that can be reached.
    void flood(TileQuery& query, TileCoord start, const TileBox& box) { run(query, start, {-1, -1}, {box}); }

    /// After `flood`, for a tile in its box. Infinite for one that was not reached.
    float cost_to(TileCoord tile) const;

    /// The tiles where the path turns, from the start to the goal, both included.
    std::vector<TileCoord>& turns() { return turns_; }

private:
    struct Node {
        uint32_t generation = 0;  ///< A node of an earlier search is unvisited.
        float cost = 0;
        float ground = 0;
        uint8_t step = 0;  ///< The direction in which it was reached.
        bool is_closed = false;
        bool is_near_circle = false;
    };

    uint32_t index_of(TileCoord tile) const {
        return static_cast<uint32_t>((tile.y - options_.box.low.y) * stride_ + tile.x - options_.box.low.x);
    }
    Node& node_at(const TileQuery& query, TileCoord tile);
    void enqueue(TileCoord tile, float cost);
    bool expand(TileQuery& query, TileCoord tile);
    void trace_back(TileCoord start);

    Options options_;
    TileCoord goal_;
    int stride_ = 0;
    float estimate_scale_ = 0;
    uint32_t generation_ = 0;
    std::vector<Node> nodes_;
    std::vector<uint64_t> queue_;  ///< The open list: a heap of the estimate's bits << 32 | the node's index.
    std::vector<TileCoord> turns_;
};

}  // namespace hearsay
