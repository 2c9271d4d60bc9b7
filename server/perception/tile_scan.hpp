#pragma once

#include "core/math/exact_math.hpp"
#include "space/terrain.hpp"

namespace hearsay {

/// Raycasts against the tiles around an eye, by grid traversal (DDA). Positions and distances are in tiles.
class TileScan {
public:
    TileScan(const Terrain& terrain, Vec2 eye_m, Tile lowest, float reach_m)
        : blocked_(terrain.tiles_from(lowest)),
          eye_(eye_m * (1 / terrain.tile_size_m())),
          home_{static_cast<int>(std::floor(eye_.x)), static_cast<int>(std::floor(eye_.y))},
          reach_(std::min(reach_m / terrain.tile_size_m(), static_cast<float>(terrain.width() + terrain.height()))) {}

    /// Whether the eye is inside a blocking tile. If so, no other method may be called.
    bool is_inside_wall() const { return blocked_.any_in(home_, home_); }

    /// How far each of four lines goes before it enters a tile that blocks; infinite when that is out of reach.
    Float4 along(Float4 dx, Float4 dy) const {
        const Axis across(dx, eye_.x);
        const Axis down(dy, eye_.y);
        Int4 x = Int4{} + home_.x;
        Int4 y = Int4{} + home_.y;
        Float4 hits = splat(infinity);
        Int4 going = Int4{} - 1;
        do {
            const Float4 exit_x = across.exit_from(x);
            const Float4 exit_y = down.exit_from(y);
            const Float4 gone = min(exit_y, exit_x);
            going &= gone <= reach_;
            x += across.step & going & (exit_x <= exit_y);
            y += down.step & going & ~(exit_x <= exit_y);
            const Int4 has_hit = going & -Int4{bit(x[0], y[0]), bit(x[1], y[1]), bit(x[2], y[2]), bit(x[3], y[3])};
            hits = has_hit < 0 ? gone : hits;
            going &= ~has_hit;
        } while (bits_of(going) != 0);
        return hits;
    }

    /// Visits the offset of each local minimum, within reach, of the distance to a wall.
    template <class Visit>
    void for_each_nearest_point(Visit&& visit) const {
        constexpr int at_once = BitPlane::window_bits;
        const int span = static_cast<int>(reach_) + 1;
        const int right = std::min(home_.x + span, blocked_.width());
        const auto gap = [](float from, int tile) {
            return std::clamp(from, static_cast<float>(tile), static_cast<float>(tile + 1)) - from;
        };
        for (int left = std::max(home_.x - span, -1); left <= right; left += at_once) {
            const auto columns_before = [&](int x) { return first_lanes(std::clamp(x - left, 0, at_once)); };
            for (int y = std::max(home_.y - span, -1); y <= std::min(home_.y + span, blocked_.height()); ++y) {
                // A tile is left out if the next one towards the eye blocks too, along either axis.
                LaneMask shaded = (blocked_.window_from(left + 1, y) & columns_before(home_.x)) |
                                  (blocked_.window_from(left - 1, y) & ~columns_before(home_.x + 1));
                if (y != home_.y) shaded |= blocked_.window_from(left, y < home_.y ? y + 1 : y - 1);
                for_each_lane(blocked_.window_from(left, y) & ~shaded & columns_before(right + 1), [&](int column) {
                    const Vec2 offset{gap(eye_.x, left + column), gap(eye_.y, y)};
                    if (length_squared(offset) <= square(reach_)) visit(offset);
                });
            }
        }
    }

private:
    /// Four lines' progress along one axis.
    struct Axis {
        Axis(Float4 direction, float start)
            : step((direction < 0) | 1), pace(1 / max(abs(direction), splat(1e-20F))), eye(start) {}

        /// How far each has gone when it leaves the tile along this axis.
        Float4 exit_from(Int4 tiles) const {
            const Float4 border = to_floats(tiles - (step > 0)) - eye;
            return abs(border) * pace;
        }

        Int4 step;
        Float4 pace;
        float eye;
    };

    /// The plane's padding blocks, so no ray leaves the map.
    int bit(int x, int y) const { return static_cast<int>(blocked_.word(x, y) >> (x & 63) & 1U); }

    const BitPlane& blocked_;
    Vec2 eye_;
    TileCoord home_;
    float reach_;
};

}  // namespace hearsay
