#include "space/pathfinding/cluster_search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

#include "space/pathfinding/cluster_costs.hpp"

namespace hearsay {
namespace {

constexpr uint32_t pop_work = 10, expansion_work = 30;

/// A total order, in which ties go to the candidate that has come further.
bool comes_after(const ClusterSearch::Candidate& a, const ClusterSearch::Candidate& b) {
    return std::tie(a.estimate, b.cost, a.node.parent, a.node.tile.x, a.node.tile.y, a.node.side) >
           std::tie(b.estimate, a.cost, b.node.parent, b.node.tile.x, b.node.tile.y, b.node.side);
}

/// The key and bit in ClusterSearch::crossed, which are the same for both directions.
std::pair<uint32_t, uint64_t> crossing_of(const ClusterSearch::Node& node) {
    constexpr int side_tiles = ClusterGrid::side_tiles;
    const TileCoord cluster = ClusterGrid::cluster_of(
        {node.tile.x + (node.side == east_side ? 1 : 0), node.tile.y + (node.side == south_side ? 1 : 0)});
    return {static_cast<uint32_t>(cluster.y) << 16U | static_cast<uint32_t>(cluster.x),
            lane_bit(node.side < west_side ? node.tile.x % side_tiles : side_tiles + node.tile.y % side_tiles)};
}

/// Visits the tile along a side where an area is left for each area of the neighbour. Of several entrances, it is the
/// tile nearest the middle.
template <class Visit>
void for_each_exit(const ClusterGrid& grid, TileCoord cluster, uint32_t area, int side, Visit visit) {
    constexpr int middle = ClusterGrid::side_tiles / 2;
    uint32_t tiles = grid.at(cluster).entrance_tiles[side];
    if (tiles == 0) return;
    const std::span<const uint32_t> here = grid.at(cluster).boundary.along(side);
    const std::span<const uint32_t> there =
        grid.at({cluster.x + side_steps[side].x, cluster.y + side_steps[side].y}).boundary.along(side ^ 1);
    LaneMask reached = 0;
    std::array<int8_t, lane_count> exits{};
    for (size_t entrance = 0; entrance < here.size(); ++entrance) {
        const int first = std::countr_zero(tiles);
        const int along = std::clamp(middle, first, first + std::countr_one(tiles >> first) - 1);
        tiles &= tiles + (1U << first);
        if (here[entrance] != area) continue;
        const auto next = static_cast<int>(there[entrance]);
        if (!has_lane(reached, next) || std::abs(along - middle) < std::abs(exits[next] - middle))
            exits[next] = static_cast<int8_t>(along);
        reached |= lane_bit(next);
    }
    for_each_lane(reached, [&](int next) { visit(ClusterGrid::tile_on(cluster, side, exits[next])); });
}

TileCoord beyond_side(TileCoord tile, int side) { return {tile.x + side_steps[side].x, tile.y + side_steps[side].y}; }

/// Cheap roads make the heuristic weak. So that a long weighted search ends, it grows greedier every so many nodes.
constexpr size_t nodes_a_stage = 1024;

uint32_t weighted_rest(TileCoord tile, TileCoord target, size_t nodes) {
    const uint64_t rest = octile_cost(tile, target);
    const uint64_t quarters = std::max<size_t>(nodes / nodes_a_stage, 1) - 1;
    return static_cast<uint32_t>(std::min<uint64_t>(rest + rest / 32 + rest * quarters / 4, 1U << 30U));
}

}  // namespace

bool ClusterSearch::close(const Node& node) {
    if (!nodes.empty()) {
        const auto [key, bit] = crossing_of(node);
        uint64_t& bits = crossed[key];
        if ((bits & bit) != 0) return false;
        bits |= bit;
    }
    nodes.push_back(node);
    hash_fields(nodes_hash, node);
    return true;
}

/// `beyond` is the tile past that side of the last node's cluster.
void ClusterSearch::add_exit(TileCoord beyond, int side, uint32_t cost, uint32_t rest) {
    const Node next{beyond, static_cast<uint32_t>(nodes.size() - 1), static_cast<uint32_t>(side ^ 1)};
    const auto [key, bit] = crossing_of(next);
    if (const auto entry = crossed.find(key); entry != crossed.end() && (entry->second & bit) != 0) return;
    open.push_back({next, cost, cost + rest});
    std::ranges::push_heap(open, comes_after);
}

void ClusterSearch::expand(const Candidate& from, uint32_t area, const ClusterGrid& grid, TileCoord target) {
    for (int side = 0; side < 4; ++side) {
        for_each_exit(grid, ClusterGrid::cluster_of(from.node.tile), area, side, [&](TileCoord exit) {
            const TileCoord beyond = beyond_side(exit, side);
            const uint32_t rest = octile_cost(beyond, target);
            add_exit(beyond, side, from.cost + octile_cost(from.node.tile, exit) + straight_cost, rest + rest / 32);
        });
    }
}

void ClusterSearch::expand_by_cost(const Candidate& from, uint32_t area, TileQuery& query, WeightedSearch& tiles,
                                   TileCoord target) {
    if (nodes.size() % nodes_a_stage == 0) {
        for (Candidate& one : open)
            if (one.cost != Candidate::arrival)
                one.estimate = one.cost + weighted_rest(one.node.tile, target, nodes.size());
        std::ranges::make_heap(open, comes_after);
        query.work += open.size();
    }
    const ClusterGrid& grid = query.layer().regions().clusters();
    const TileCoord cluster = ClusterGrid::cluster_of(from.node.tile);
    const ClusterCosts costs(query, tiles, from.node.tile);
    const auto after = [&](float cost) {
        return static_cast<uint32_t>(std::min(static_cast<double>(from.cost) + static_cast<double>(cost), 0x1p31));
    };
    if (cluster == ClusterGrid::cluster_of(target) && area == grid.area_at(target)) {
        open.push_back(
            {{target, static_cast<uint32_t>(nodes.size() - 1)}, Candidate::arrival, after(costs.to(target))});
        std::ranges::push_heap(open, comes_after);
    }
    for (int side = 0; side < 4; ++side) {
        const auto leave_by = [&](TileCoord exit) {
            const TileCoord beyond = beyond_side(exit, side);
            add_exit(beyond, side, after(costs.through(exit, beyond)), weighted_rest(beyond, target, nodes.size()));
        };
        for_each_exit(grid, cluster, area, side, leave_by);
        for_each_lane(costs.cheap_exits(side),
                      [&](int along) { leave_by(ClusterGrid::tile_on(cluster, side, along)); });
    }
}

SearchStatus ClusterSearch::advance(TileQuery& query, WeightedSearch& tiles, TileCoord target, uint32_t& last) {
    const ClusterGrid& grid = query.layer().regions().clusters();
    const BitPlane& blocked = query.layer().blocked().rows;
    if (blocked.at(target.x, target.y)) return SearchStatus::no_path;
    const uint32_t target_area = grid.area_at(target);
    const bool is_weighted = query.request().is_weighted();
    while (!open.empty()) {
        if (query.work >= query.work_limit) return SearchStatus::unfinished;
        query.work += pop_work;
        std::ranges::pop_heap(open, comes_after);
        const Candidate from = open.back();
        open.pop_back();
        if (from.cost == Candidate::arrival) {
            last = from.node.parent;
            return SearchStatus::found;
        }
        const TileCoord tile = from.node.tile;
        if (blocked.at(tile.x, tile.y) || !close(from.node)) continue;
        query.work += expansion_work;
        const uint32_t area = grid.area_at(tile);
        if (is_weighted) {
            expand_by_cost(from, area, query, tiles, target);
        } else if (ClusterGrid::cluster_of(tile) == ClusterGrid::cluster_of(target) && area == target_area) {
            last = static_cast<uint32_t>(nodes.size() - 1);
            return SearchStatus::found;
        } else {
            expand(from, area, grid, target);
        }
    }
    return SearchStatus::no_path;
}

}  // namespace hearsay
