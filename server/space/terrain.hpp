#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/bits.hpp"
#include "core/vec2.hpp"

namespace hearsay {

enum class Tile : uint8_t {
    floor,
    low,  ///< Stops walking only.
    wall  ///< Stops walking and sight.
};

/// The ground. Places are in metres, and everything outside is wall. Safe to read from any number of threads.
class Terrain {
public:
    /// `tiles` runs row by row.
    Terrain(int width, int height, float tile_size_m, std::vector<Tile> tiles);

    int width() const { return width_; }
    int height() const { return height_; }
    float tile_size_m() const { return tile_size_m_; }
    Vec2 size_m() const { return Vec2{static_cast<float>(width_), static_cast<float>(height_)} * tile_size_m_; }
    std::span<const Tile> tiles() const { return tiles_; }

    /// Whether the point lies on floor. False for one that is not finite.
    bool is_walkable(Vec2 place) const;

    /// Whether a body there overlaps only floor.
    bool fits(Vec2 place, float radius) const;

    /// The nearest place within `reach_m` where the body fits.
    std::optional<Vec2> nearest_fit(Vec2 place, float radius, float reach_m) const;

    /// Whether no wall lies on the line. The same in both directions, and never through a corner where two walls touch.
    bool line_of_sight(Vec2 from, Vec2 to) const;

    /// `line_of_sight` to up to 64 places at once. Both arrays must be readable up to the next multiple of 8.
    Lanes unhidden(Vec2 eye, const float* xs, const float* ys, int count) const;

    /// Whether a body can walk the straight line. One that starts overlapping a wall may walk out of it.
    bool can_walk(Vec2 from, Vec2 to, float radius) const;

    /// Where a body ends after a step of any length, sliding along what stops it.
    Vec2 slide(Vec2 from, Vec2 step, float radius) const;

    /// Whether floor joins the two points, whatever the body's size. Constant time.
    bool are_connected(Vec2 a, Vec2 b) const;

private:
    int width_, height_;
    float tile_size_m_;
    std::vector<Tile> tiles_;
};

}  // namespace hearsay
