#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "space/bit_plane.hpp"

namespace hearsay {

/// The cost of a step. Their ratio is within 0.2% of the square root of two.
constexpr uint32_t straight_cost = 12, diagonal_cost = 17;

/// The cost of the shortest eight-way walk on open ground.
inline uint32_t octile_cost(TileCoord from, TileCoord to) {
    const uint32_t across = std::abs(from.x - to.x);
    const uint32_t down = std::abs(from.y - to.y);
    return straight_cost * std::max(across, down) + (diagonal_cost - straight_cost) * std::min(across, down);
}

/// A block of tiles, corners included.
struct TileBox {
    TileCoord low, high;

    bool contains(TileCoord tile) const {
        return ((tile.x - low.x) | (tile.y - low.y) | (high.x - tile.x) | (high.y - tile.y)) >= 0;
    }
    void include(const TileBox& other) {
        low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
        high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
    }
};

/// How a search stands after some work.
enum class SearchStatus : uint8_t { found, no_path, unfinished };

}  // namespace hearsay
