#pragma once

#include <cmath>

#include "core/math/vec3.hpp"

namespace hearsay {

/// Where something is, in the map's own coordinates and in metres. z is up, and is 0 on tiles.
///
/// Arithmetic is horizontal and gives a Vec2, which has no height. Terrain::beside makes a Position of it again.
struct Position {
    float x = 0, y = 0, z = 0;

    static constexpr Position at(Vec2 flat, float z) { return {flat.x, flat.y, z}; }
    static constexpr Position at(Vec3 point) { return {point.x, point.y, point.z}; }
    static constexpr Position on_tiles(Vec2 flat) { return at(flat, 0); }

    constexpr Vec2 flat() const { return {x, y}; }
    constexpr Vec3 point() const { return {x, y, z}; }
    /// At `there` and as high as this, whatever the ground does.
    constexpr Position level_at(Vec2 there) const { return at(there, z); }

    friend constexpr bool operator==(Position, Position) = default;
    friend constexpr Vec2 operator-(Position a, Position b) { return a.flat() - b.flat(); }
    friend constexpr Vec2 operator+(Position a, Vec2 offset) { return a.flat() + offset; }
};

inline bool is_finite(Position a) { return is_finite(a.flat()) && std::isfinite(a.z); }

/// Distance between positions: 2D on tiles, and 3D on a mesh level.
struct DistanceMetric {
    bool has_heights = false;

    constexpr float squared(const Position& a, const Position& b) const {
        const float flat = length_squared(a - b);
        if (has_heights) [[unlikely]]
            return flat + square(a.z - b.z);
        return flat;
    }
    float operator()(const Position& a, const Position& b) const { return std::sqrt(squared(a, b)); }
};

}  // namespace hearsay
