#include "space/pathfinding/jump_point_search.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <limits>
#include <utility>

#include "core/simd/cpu_dispatch.hpp"
#include "space/pathfinding/landmarks.hpp"

namespace hearsay {
namespace {

constexpr uint32_t enqueue_work = 7;
constexpr int scan_tiles = BitPlane::window_bits - 1;
/// A longer jump is suspended, so that a short search beside empty land does not scan it to its edge.
constexpr int max_jump_tiles = 8 * scan_tiles;

template <int Direction>
[[gnu::always_inline]] inline uint64_t window(const BitPlane& blocked, int x, int y) {
    return Direction > 0 ? blocked.window_from(x, y) : blocked.window_to(x, y);
}

/// The distance along a row to the goal or to a tile with a forced neighbour; 0 at a dead end.
template <int Direction>
int jump_along(const BitPlane& blocked, TileCoord from, TileCoord goal, uint32_t& work) {
    for (int gone = 0; gone < max_jump_tiles; gone += scan_tiles) {
        ++work;
        const int x = from.x + gone * Direction;
        const uint64_t above = window<Direction>(blocked, x, from.y - 1);
        const uint64_t below = window<Direction>(blocked, x, from.y + 1);
        const auto openings = [](uint64_t side) { return (Direction > 0 ? side << 1U : side >> 1U) & ~side; };
        const auto first = [](uint64_t bits) {
            return Direction > 0 ? std::countr_zero(bits) : std::countl_zero(bits);
        };
        const int wall = first(window<Direction>(blocked, x, from.y));
        int stop = first(openings(above) | openings(below));
        if (goal.y == from.y && (goal.x - x) * Direction > 0) stop = std::min(stop, (goal.x - x) * Direction);
        if (std::min(wall, stop) <= scan_tiles) return stop < wall ? gone + stop : 0;
    }
    return max_jump_tiles;
}

int sign_of(int value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

}  // namespace

SearchStatus JumpPointSearch::run(const BitPlanes& blocked, TileCoord start, TileCoord goal, const Options& options) {
    blocked_ = &blocked;
    goal_ = goal;
    options_ = options;
    return dispatch_avx2<&JumpPointSearch::search>(*this, start);
}

SearchStatus JumpPointSearch::search(TileCoord start) {
    work_ = 0;
    visits_.clear();
    queue_.clear();
    resize_known(256);
    known(start).cost = 0;
    enqueue({start, 0, 0, 0, 0}, estimate(start, 0));
    while (!queue_.empty()) {
        expanding_estimate_ = queue_.front() >> 32U;
        const uint32_t index = dequeue();
        const Visit visit = visits_[index];
        if (visit.tile == goal_) {
            trace_back(index);
            return SearchStatus::found;
        }
        if (work_ >= options_.work_limit) return SearchStatus::unfinished;
        expand(visit, index);
    }
    return SearchStatus::no_path;
}

/// Weighted A*: inflating the heuristic by 1/32 skips most of the paths that are nearly as short.
uint32_t JumpPointSearch::estimate(TileCoord tile, uint32_t cost) const {
    uint32_t rest = octile_cost(tile, goal_);
    if (const Landmarks* landmarks = options_.landmarks)
        rest = std::max(rest, Landmarks::least_cost(landmarks->at(tile), landmarks->at(goal_)));
    return cost + rest + rest / 32;
}

[[gnu::noinline]] void JumpPointSearch::enqueue(const Visit& visit, uint32_t estimate) {
    work_ += enqueue_work;
    queue_.push_back(uint64_t{estimate} << 32U | ~static_cast<uint32_t>(visits_.size()));
    std::push_heap(queue_.begin(), queue_.end(), std::greater<>());
    visits_.push_back(visit);
}

uint32_t JumpPointSearch::dequeue() {
    const uint32_t index = ~static_cast<uint32_t>(queue_.front());
    // As pop_heap, but it picks a child without a branch, which would be mispredicted half the time.
    const uint64_t last = queue_.back();
    const size_t size = queue_.size() - 1;
    size_t hole = 0;
    for (size_t child = 1; child < size; child = 2 * hole + 1) {
        child += queue_[child + 1] < queue_[child] ? 1 : 0;
        if (last <= queue_[child]) break;
        queue_[std::exchange(hole, child)] = queue_[child];
    }
    queue_[hole] = last;
    queue_.pop_back();
    return index;
}

JumpPointSearch::Known& JumpPointSearch::known(TileCoord tile) {
    const uint32_t key = static_cast<uint32_t>(tile.y) << 16U | static_cast<uint32_t>(tile.x);
    for (size_t slot = key * uint64_t{0x9e3779b97f4a7c15} >> 32U;; ++slot) {
        Known& entry = known_[slot & (known_slots_ - 1)];
        if (entry.generation != generation_) {
            entry = {key, std::numeric_limits<uint32_t>::max(), generation_};
            ++known_count_;
        }
        if (entry.key == key) return entry;
    }
}

/// Every search starts with a few slots, which stay in the cache however large an earlier search grew.
[[gnu::noinline]] void JumpPointSearch::resize_known(size_t slots) {
    ++generation_;
    known_slots_ = slots;
    known_count_ = 0;
    if (known_.size() < slots) known_.resize(slots);
    for (const Visit& visit : visits_)
        if (visit.dx == 0 || visit.dy == 0) known(visit.tile).cost = visit.cost;
}

void JumpPointSearch::expand(const Visit& visit, uint32_t index) {
    const int dx = visit.dx;
    const int dy = visit.dy;
    if (dx != 0 && dy != 0) {
        jump_straight(visit, dx, 0);
        jump_straight(visit, 0, dy);
        jump_diagonally(visit, dx, dy);
        return;
    }
    if (known(visit.tile).cost < visit.cost) return;
    const Visit from{visit.tile, visit.cost, index, 0, 0};
    if (dx == 0 && dy == 0) {
        for (const int side : {1, -1}) {
            jump_straight(from, side, 0);
            jump_straight(from, 0, side);
        }
        for (const int side : {1, -1}) {
            jump_diagonally(from, side, 1);
            jump_diagonally(from, side, -1);
        }
        return;
    }
    jump_straight(from, dx, dy);
    for (const int side : {1, -1}) {
        const int side_x = dx == 0 ? side : 0;
        const int side_y = dy == 0 ? side : 0;
        if (!blocked_->rows.at(from.tile.x - dx + side_x, from.tile.y - dy + side_y)) continue;
        if (blocked_->rows.at(from.tile.x + side_x, from.tile.y + side_y)) continue;
        jump_straight(from, side_x, side_y);
        jump_diagonally(from, dx + side_x, dy + side_y);
    }
}

inline void JumpPointSearch::jump_straight(const Visit& from, int dx, int dy) {
    const BitPlane& plane = dy == 0 ? blocked_->rows : blocked_->columns;
    const TileCoord at = dy == 0 ? from.tile : TileCoord{from.tile.y, from.tile.x};
    const TileCoord goal = dy == 0 ? goal_ : TileCoord{goal_.y, goal_.x};
    const int tiles = dx + dy > 0 ? jump_along<1>(plane, at, goal, work_) : jump_along<-1>(plane, at, goal, work_);
    if (tiles != 0) add_jump_point(from, dx, dy, tiles);
}

[[gnu::noinline]] void JumpPointSearch::add_jump_point(const Visit& from, int dx, int dy, int tiles) {
    const TileCoord tile{from.tile.x + dx * tiles, from.tile.y + dy * tiles};
    if (!options_.box.contains(tile)) return;
    const uint32_t cost = from.cost + straight_cost * tiles;
    Known& best = known(tile);
    if (best.cost <= cost) return;
    best.cost = cost;
    enqueue({tile, cost, from.parent, static_cast<int8_t>(dx), static_cast<int8_t>(dy)}, estimate(tile, cost));
    if (known_count_ * 2 > known_slots_) resize_known(known_slots_ * 4);
}

/// Continues only while nothing in the queue has a lower estimate, so that open ground is not scanned to its edge.
void JumpPointSearch::jump_diagonally(Visit from, int dx, int dy) {
    const BitPlane& blocked = blocked_->rows;
    from.dx = static_cast<int8_t>(dx);
    from.dy = static_cast<int8_t>(dy);
    for (uint32_t before = expanding_estimate_;;) {
        const TileCoord next{from.tile.x + dx, from.tile.y + dy};
        if (blocked.at(next.x, from.tile.y) || blocked.at(from.tile.x, next.y) || blocked.at(next.x, next.y) ||
            !options_.box.contains(next))
            return;
        from.tile = next;
        from.cost += diagonal_cost;
        const uint32_t bar = queue_.empty() ? before : std::max(before, static_cast<uint32_t>(queue_.front() >> 32U));
        before = estimate(next, from.cost);
        if (next == goal_ || before > bar || work_ >= options_.work_limit) {
            enqueue(from, before);
            return;
        }
        jump_straight(from, dx, 0);
        jump_straight(from, 0, dy);
    }
}

[[gnu::noinline]] void JumpPointSearch::trace_back(uint32_t index) {
    turns_.clear();
    for (; index != 0; index = visits_[index].parent) {
        const TileCoord to = visits_[index].tile;
        const TileCoord from = visits_[visits_[index].parent].tile;
        const int diagonal = std::min(std::abs(to.x - from.x), std::abs(to.y - from.y));
        const TileCoord bend{from.x + sign_of(to.x - from.x) * diagonal, from.y + sign_of(to.y - from.y) * diagonal};
        turns_.push_back(to);
        if (bend != to && bend != from) turns_.push_back(bend);
    }
    turns_.push_back(visits_[0].tile);
    std::reverse(turns_.begin(), turns_.end());
}

}  // namespace hearsay
