#pragma once

#include <array>
#include <string>
#include <vector>

#include "space/sample_terrain.hpp"

namespace hearsay {

/// A square map that is hard on searches. Tile (1, 1) is floor.
struct SampleMap {
    int side;
    std::vector<Tile> tiles;

    SampleMap(int side_tiles, Tile fill) : side(side_tiles), tiles(static_cast<size_t>(side) * side, fill) {}

    Tile& at(int x, int y) { return tiles[static_cast<size_t>(y) * side + x]; }
    Terrain terrain() const { return {side, side, 1, tiles}; }

    std::string yaml() const {
        std::string text = "map:\n  rows: |";
        for (size_t index = 0; index < tiles.size(); ++index) {
            if (index % side == 0) text += "\n    ";
            text += tiles[index] == Tile::floor ? '.' : '#';
        }
        return text + "\n";
    }
};

/// Corridors one tile wide, with one way between any two tiles. Tiles whose column and row are both odd are floor.
inline SampleMap maze(TestRandom& rng, int side) {
    SampleMap map(side, Tile::wall);
    map.at(1, 1) = Tile::floor;
    for (std::vector<TileCoord> trail{{1, 1}}; !trail.empty();) {
        const TileCoord here = trail.back();
        constexpr std::array<TileCoord, 4> ways{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
        const int first = rng.below(4);
        bool has_dug = false;
        for (int turn = 0; turn < 4 && !has_dug; ++turn) {
            const auto [dx, dy] = ways[(first + turn) % 4];
            const TileCoord next{here.x + 2 * dx, here.y + 2 * dy};
            if (next.x < 0 || next.y < 0 || next.x >= side || next.y >= side || map.at(next.x, next.y) == Tile::floor)
                continue;
            map.at(here.x + dx, here.y + dy) = map.at(next.x, next.y) = Tile::floor;
            trail.push_back(next);
            has_dug = true;
        }
        if (!has_dug) trail.pop_back();
    }
    return map;
}

/// Single trees on about `percent` of the ground, but not in the first four rows and columns.
inline SampleMap forest(TestRandom& rng, int side, int percent) {
    SampleMap map(side, Tile::floor);
    for (int left = side * side / 100 * percent; left > 0; --left)
        map.at(4 + rng.below(side - 4), 4 + rng.below(side - 4)) = Tile::wall;
    return map;
}

/// A forest with a wall along its middle row, whose only gap is the last tile. The rows on either side are clear.
inline SampleMap divided_forest(TestRandom& rng, int side, int percent) {
    SampleMap map = forest(rng, side, percent);
    for (int x = 0; x < side; ++x) {
        map.at(x, side / 2 - 1) = map.at(x, side / 2 + 1) = Tile::floor;
        map.at(x, side / 2) = x + 1 < side ? Tile::wall : Tile::floor;
    }
    return map;
}

/// Nested square walls, with their gaps at opposite corners in turn.
inline SampleMap rings(int side) {
    SampleMap map(side, Tile::floor);
    for (int low = 2, high = side - 3; high - low > 4; low += 2, high -= 2) {
        for (int along = low; along <= high; ++along)
            map.at(along, low) = map.at(low, along) = map.at(along, high) = map.at(high, along) = Tile::wall;
        (low % 4 == 0 ? map.at(low + 1, low) : map.at(high - 1, high)) = Tile::floor;
    }
    return map;
}

/// Rooms eight tiles wide. Most walls have a doorway.
inline SampleMap rooms(TestRandom& rng, int side) {
    SampleMap map(side, Tile::floor);
    for (int y = 8; y + 8 <= side; y += 8) {
        for (int x = 8; x + 8 <= side; x += 8) {
            for (int along = 0; along < 8; ++along) map.at(x + along, y) = map.at(x, y + along) = Tile::wall;
            if (rng.below(5) > 0) map.at(x + 1 + rng.below(7), y) = Tile::floor;
            if (rng.below(5) > 0) map.at(x, y + 1 + rng.below(7)) = Tile::floor;
        }
    }
    return map;
}

}  // namespace hearsay
