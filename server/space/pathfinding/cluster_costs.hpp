#pragma once

#include <cstdint>

#include "space/pathfinding/cluster_grid.hpp"
#include "space/pathfinding/tile_query.hpp"
#include "space/pathfinding/weighted_search.hpp"

namespace hearsay {

/// What it costs a weighted ClusterSearch to cross one cluster from the tile where it entered. A step on the map's
/// cheapest ground costs `straight_cost`.
class ClusterCosts {
public:
    /// Where the cluster's tiles differ in cost, it floods them in `search`. It adds to the query's work.
    ClusterCosts(TileQuery& query, WeightedSearch& search, TileCoord entry);

    /// To a tile in the entry's area.
    float to(TileCoord tile) const;
    /// To such a tile on a side, and one step on to `beyond`.
    float through(TileCoord tile, TileCoord beyond) const;

    /// A bit for a few tiles along a side that are worth leaving by, such as a road or either bank of a river: the
    /// cheapest of the stretches that cost less than those beside them.
    uint32_t cheap_exits(int side) const;

private:
    TileQuery& query_;
    const WeightedSearch& search_;
    TileCoord entry_;
    float units_per_cost_;
    float ground_;  ///< Of a metre anywhere in the cluster, or 0 where that differs.
};

}  // namespace hearsay
