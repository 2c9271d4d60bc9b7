#include "space/pathfinding/weighted_search.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>

#include "space/pathfinding/tile_query.hpp"

namespace hearsay {
namespace {

/// The straight steps, and then the diagonal ones.
constexpr std::array<TileCoord, 8> tile_steps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}};
constexpr float diagonal_tiles = 1.4142136F;

}  // namespace

SearchStatus WeightedSearch::run(TileQuery& query, TileCoord start, TileCoord goal, const Options& options) {
    constexpr uint32_t node_work = 9;
    options_ = options;
    goal_ = goal;
    const auto [low, high] = options.box;
    stride_ = high.x - low.x + 1;
    // As in JumpPointSearch, the heuristic is inflated by 1/32.
    estimate_scale_ = options.least * query.terrain().tile_size_m() * (1 + 1.F / 32) / straight_cost;
    if (++generation_ == 0) {
        nodes_.clear();
        generation_ = 1;
    }
    nodes_.resize(std::max<size_t>(nodes_.size(), index_of(high) + 1));
    queue_.clear();
    node_at(query, start).cost = 0;
    enqueue(start, 0);
    while (!queue_.empty()) {
        std::ranges::pop_heap(queue_, std::greater<>());
        const auto index = static_cast<int>(queue_.back() & 0xffffffffU);
        queue_.pop_back();
        if (std::exchange(nodes_[index].is_closed, true)) continue;
        const TileCoord tile{low.x + index % stride_, low.y + index / stride_};
        if (tile == goal) {
            trace_back(start);
            return SearchStatus::found;
        }
        query.work += node_work;
        if (query.work >= options.work_limit || !expand(query, tile)) return SearchStatus::unfinished;
    }
    return SearchStatus::no_path;
}

float WeightedSearch::cost_to(TileCoord tile) const {
    const Node& node = nodes_[index_of(tile)];
    return node.generation == generation_ ? node.cost : infinity;
}

WeightedSearch::Node& WeightedSearch::node_at(const TileQuery& query, TileCoord tile) {
    Node& node = nodes_[index_of(tile)];
    if (node.generation == generation_) return node;
    const Vec2 centre = query.position_on(tile);
    node = {.generation = generation_,
            .cost = infinity,
            .ground = query.costs().of_ground(centre),
            .is_near_circle = query.costs().has_circle_within(centre, query.terrain().tile_size_m())};
    return node;
}

void WeightedSearch::enqueue(TileCoord tile, float cost) {
    const float estimate = cost + estimate_scale_ * static_cast<float>(octile_cost(tile, goal_));
    queue_.push_back(uint64_t{std::bit_cast<uint32_t>(estimate)} << 32U | index_of(tile));
    std::ranges::push_heap(queue_, std::greater<>());
}

/// False when the search must give up.
bool WeightedSearch::expand(TileQuery& query, TileCoord tile) {
    const BitPlane& blocked = query.layer().blocked().rows;
    const Node from = nodes_[index_of(tile)];
    const float half_tile_m = query.terrain().tile_size_m() / 2;
    for (uint8_t step = 0; step < static_cast<uint8_t>(tile_steps.size()); ++step) {
        const TileCoord next{tile.x + tile_steps[step].x, tile.y + tile_steps[step].y};
        const bool is_diagonal = step >= 4;
        if (blocked.at(next.x, next.y) || (is_diagonal && (blocked.at(next.x, tile.y) || blocked.at(tile.x, next.y))))
            continue;
        if (!options_.box.contains(next)) {
            if (options_.gives_up_at_edge) return false;
            continue;
        }
        Node& node = node_at(query, next);
        if (node.is_closed) continue;
        const float cost =
            from.cost + (from.is_near_circle || node.is_near_circle
                             ? query.cost_of(query.position_on(tile), query.position_on(next))
                             : (from.ground + node.ground) * half_tile_m * (is_diagonal ? diagonal_tiles : 1));
        if (cost >= node.cost) continue;
        node.cost = cost;
        node.step = step;
        enqueue(next, cost);
    }
    return true;
}

void WeightedSearch::trace_back(TileCoord start) {
    turns_.clear();
    size_t onward = tile_steps.size();
    for (TileCoord tile = goal_; tile != start;) {
        const uint8_t step = nodes_[index_of(tile)].step;
        if (std::exchange(onward, step) != step) turns_.push_back(tile);
        tile = {tile.x - tile_steps[step].x, tile.y - tile_steps[step].y};
    }
    turns_.push_back(start);
    std::ranges::reverse(turns_);
}

}  // namespace hearsay
