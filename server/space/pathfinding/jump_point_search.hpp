#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "space/pathfinding/tile_costs.hpp"

namespace hearsay {

class Landmarks;

/// Jump point search (JPS; Harabor and Grastien), an A* variant, on bit planes: eight directions, no corner cutting. A
/// path is at most 1/32 longer than the shortest. It stores only visited nodes, so one instance serves any map.
class JumpPointSearch {
public:
    struct Options {
        uint32_t work_limit = std::numeric_limits<uint32_t>::max();
        TileBox box{{0, 0}, {1 << 16, 1 << 16}};  ///< The path stays inside it.
        const Landmarks* landmarks = nullptr;
    };

    /// Searches from an open tile.
    SearchStatus run(const BitPlanes& blocked, TileCoord start, TileCoord goal, const Options& options);

    /// The tiles where the path turns, from the start to the goal, both included.
    std::vector<TileCoord>& turns() { return turns_; }

    uint32_t work() const { return work_; }

private:
    /// A search node: a jump point, or the tile where a diagonal scan was suspended, with the direction of travel.
    struct Visit {
        TileCoord tile;
        uint32_t cost;
        uint32_t parent;  ///< A jump point. The path from it runs diagonally and then straight.
        int8_t dx, dy;
    };

    /// Hash table entry: the lowest known cost of a jump point. An entry of an earlier `generation` is empty.
    struct Known {
        uint32_t key, cost;
        uint64_t generation;
    };

    uint32_t estimate(TileCoord tile, uint32_t cost) const;
    void enqueue(const Visit& visit, uint32_t estimate);
    uint32_t dequeue();
    Known& known(TileCoord tile);
    void resize_known(size_t slots);

    SearchStatus search(TileCoord start);
    void add_jump_point(const Visit& from, int dx, int dy, int tiles);
    void expand(const Visit& visit, uint32_t index);
    void jump_straight(const Visit& from, int dx, int dy);
    void jump_diagonally(Visit from, int dx, int dy);
    void trace_back(uint32_t index);

    const BitPlanes* blocked_ = nullptr;
    TileCoord goal_;
    Options options_;
    uint32_t work_ = 0;
    uint32_t expanding_estimate_ = 0;
    std::vector<Visit> visits_;
    std::vector<uint64_t> queue_;  ///< The open list: a heap of estimate << 32 | ~(visit index).
    std::vector<Known> known_;
    size_t known_slots_ = 0, known_count_ = 0;
    uint64_t generation_ = 0;
    std::vector<TileCoord> turns_;
};

}  // namespace hearsay
