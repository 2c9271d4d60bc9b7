#include "space/pathfinding/cluster_costs.hpp"

#include <algorithm>
#include <array>

namespace hearsay {

ClusterCosts::ClusterCosts(TileQuery& query, WeightedSearch& search, TileCoord entry)
    : query_(query),
      search_(search),
      entry_(entry),
      units_per_cost_(straight_cost / (query.costs().least() * query.terrain().tile_size_m())) {
    const TileBox tiles = ClusterGrid::tiles_of(ClusterGrid::cluster_of(entry));
    const Aabb2 box{query.position_on(tiles.low), query.position_on(tiles.high)};
    const auto [least, most] = query.costs().ground_in(box);
    const bool is_uniform =
        least == most && !query.costs().has_circle_within((box.low + box.high) * 0.5F, distance(box.low, box.high) / 2);
    ground_ = is_uniform ? least : 0;
    if (!is_uniform) search.flood(query, entry, tiles);
}

float ClusterCosts::to(TileCoord tile) const {
    return ground_ > 0 ? static_cast<float>(octile_cost(entry_, tile)) * ground_ / query_.costs().least()
                       : search_.cost_to(tile) * units_per_cost_;
}

float ClusterCosts::through(TileCoord tile, TileCoord beyond) const {
    return to(tile) + query_.cost_of(query_.position_on(tile), query_.position_on(beyond)) * units_per_cost_;
}

uint32_t ClusterCosts::cheap_exits(int side) const {
    constexpr int tiles = ClusterGrid::side_tiles;
    constexpr size_t most_exits = 3;
    if (ground_ > 0) return 0;
    const TileCoord cluster = ClusterGrid::cluster_of(entry_);
    const uint32_t entrances = query_.layer().regions().clusters().at(cluster).entrance_tiles[side];
    // With a closed tile at each end.
    std::array<float, tiles + 2> costs{};
    costs.fill(infinity);
    for_each_lane(entrances, [&](int along) {
        const TileCoord tile = ClusterGrid::tile_on(cluster, side, along);
        if (search_.cost_to(tile) < infinity) costs[along + 1] = query_.costs().at(query_.position_on(tile));
    });
    std::vector<std::pair<float, int>> lows;
    for (int first = 1, last = 1; first <= tiles; first = ++last) {
        while (last < tiles && costs[last + 1] == costs[first]) ++last;
        if (costs[first] < costs[first - 1] && costs[first] < costs[last + 1])
            lows.emplace_back(costs[first], std::clamp(tiles / 2, first - 1, last - 1));
    }
    std::ranges::sort(lows);
    uint32_t exits = 0;
    for (const auto& [cost, along] : std::span(lows).first(std::min(lows.size(), most_exits))) exits |= 1U << along;
    return exits;
}

}  // namespace hearsay
