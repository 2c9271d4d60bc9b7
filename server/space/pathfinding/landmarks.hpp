#pragma once

#include <cstdint>
#include <vector>

#include "space/pathfinding/region_tree.hpp"

namespace hearsay {

/// The ALT heuristic (Goldberg and Harrelson): each tile's distance from a few far tiles. By the triangle inequality,
/// two tiles are at least as far apart as their distances differ. That stays true when tiles are blocked.
class Landmarks {
public:
    static constexpr int count = 8;
    /// A larger map has none, since they take 16 bytes and about 100 ns for each tile.
    static constexpr int64_t max_tiles = int64_t{1} << 20U;

    /// They saturate, which keeps them a lower bound.
    using Distances = uint16_t __attribute__((vector_size(2 * count)));

    /// Places them in the largest region.
    Landmarks(const BitPlane& blocked, const RegionTree& regions);

    bool empty() const { return rows_.empty(); }
    Distances at(TileCoord tile) const { return rows_[tile.y * width_ + tile.x].distances; }

    /// A lower bound on the cost between two tiles of one region.
    static uint32_t least_cost(Distances a, Distances b) {
        const auto larger = [](Distances x, Distances y) { return x > y ? x : y; };
        Distances gaps = larger(a, b) - (a > b ? b : a);
        gaps = larger(gaps, __builtin_shufflevector(gaps, gaps, 4, 5, 6, 7, 0, 1, 2, 3));
        gaps = larger(gaps, __builtin_shufflevector(gaps, gaps, 2, 3, 0, 1, 6, 7, 4, 5));
        return larger(gaps, __builtin_shufflevector(gaps, gaps, 1, 0, 3, 2, 4, 5, 6, 7))[0];
    }

private:
    struct Row {
        Distances distances;
    };

    int width_;
    std::vector<Row> rows_;
};

}  // namespace hearsay
