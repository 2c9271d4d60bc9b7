#pragma once

#include <algorithm>
#include <ostream>
#include <string>

#include "core/math/random.hpp"
#include "space/level.hpp"

namespace hearsay {

inline std::ostream& operator<<(std::ostream& out, Vec2 position) {
    out.precision(9);
    return out << '(' << position.x << ", " << position.y << ')';
}
inline std::ostream& operator<<(std::ostream& out, Position position) { return out << position.flat(); }

/// Random numbers, one after another.
class TestRandom {
public:
    explicit TestRandom(uint64_t seed) : key_(seed) {}

    int below(int count) { return static_cast<int>(roll().below(count)); }
    float between(float low, float high) { return low + roll().unit() * (high - low); }
    Vec2 offset(float reach) { return {between(-reach, reach), between(-reach, reach)}; }
    Vec2 position_on(const Terrain& terrain) {
        return {between(0, terrain.size_m().x), between(0, terrain.size_m().y)};
    }

private:
    RandomKey roll() { return key_ = key_.with(1); }

    RandomKey key_;
};

inline Terrain drawn(const std::string& rows) {
    Files files(FileContents{});
    return load_level({.rows = rows}, files).terrain;
}

/// Short walls and ditches over about `percent` of the ground.
inline Terrain littered(TestRandom& rng, int width, int height, int percent, float tile_size_m = 1) {
    std::vector<Tile> tiles(static_cast<size_t>(width) * height);
    for (int left = width * height * percent / 100; left > 0;) {
        TileCoord at{rng.below(width), rng.below(height)};
        const Tile tile = rng.below(5) == 0 ? Tile::low : Tile::wall;
        int& along = rng.below(2) == 0 ? at.x : at.y;
        for (int length = 1 + rng.below(4); length > 0 && at.x < width && at.y < height; --length, --left, ++along)
            tiles[at.y * width + at.x] = tile;
    }
    return {width, height, tile_size_m, std::move(tiles)};
}

inline Tile tile_of(const Terrain& terrain, int x, int y) {
    const bool inside = x >= 0 && y >= 0 && x < terrain.width() && y < terrain.height();
    return inside ? terrain.tiles()[y * terrain.width() + x] : Tile::wall;
}

/// By brute force, whether a square of `radius` enters a solid tile on its way along the line.
inline bool hits_solid(const Terrain& terrain, Vec2 from, Vec2 to, float radius) {
    const double tile = terrain.tile_size_m();
    const auto first = [&](double a, double b) {
        return static_cast<int>(std::floor((std::min(a, b) - radius) / tile));
    };
    const auto last = [&](double a, double b) {
        return static_cast<int>(std::floor((std::max(a, b) + radius) / tile));
    };
    const double run = static_cast<double>(to.x) - from.x;
    const double drop = static_cast<double>(to.y) - from.y;
    const double touching = (tile * 0.49999 + radius) * (std::abs(run) + std::abs(drop));
    for (int y = first(from.y, to.y), last_y = last(from.y, to.y); y <= last_y; ++y)
        for (int x = first(from.x, to.x), last_x = last(from.x, to.x); x <= last_x; ++x)
            if (std::abs(((x + 0.5) * tile - from.x) * drop - ((y + 0.5) * tile - from.y) * run) <= touching &&
                tile_of(terrain, x, y) != Tile::floor)
                return true;
    return false;
}

/// How far a body may overlap a wall unnoticed, with room to spare, in tiles.
constexpr float slack = 0.001F;

}  // namespace hearsay
