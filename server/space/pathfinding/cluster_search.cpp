#include "space/pathfinding/cluster_search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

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

SearchStatus ClusterSearch::advance(const ClusterGrid& grid, const BitPlane& blocked, TileCoord target, uint32_t& work,
                                    uint32_t work_limit) {
    if (blocked.at(target.x, target.y)) return SearchStatus::no_path;
    const uint32_t target_area = grid.area_at(target);
    while (!open.empty()) {
        if (work >= work_limit) return SearchStatus::unfinished;
        work += pop_work;
        std::ranges::pop_heap(open, comes_after);
        const Candidate from = open.back();
        open.pop_back();
        const TileCoord tile = from.node.tile;
        if (blocked.at(tile.x, tile.y) || !close(from.node)) continue;
        work += expansion_work;
        const TileCoord cluster = ClusterGrid::cluster_of(tile);
        const uint32_t area = grid.area_at(tile);
        if (cluster == ClusterGrid::cluster_of(target) && area == target_area) return SearchStatus::found;
        for (int side = 0; side < 4; ++side) {
            for_each_exit(grid, cluster, area, side, [&](TileCoord exit) {
                const Node next{{exit.x + side_steps[side].x, exit.y + side_steps[side].y},
                                static_cast<uint32_t>(nodes.size() - 1),
                                static_cast<uint32_t>(side ^ 1)};
                const auto [key, bit] = crossing_of(next);
                if (const auto entry = crossed.find(key); entry != crossed.end() && (entry->second & bit) != 0) return;
                const uint32_t cost = from.cost + octile_cost(tile, exit) + straight_cost;
                const uint32_t rest = octile_cost(next.tile, target);
                open.push_back({next, cost, cost + rest + rest / 32});
                std::ranges::push_heap(open, comes_after);
            });
        }
    }
    return SearchStatus::no_path;
}

}  // namespace hearsay
