#pragma once

#include <cmath>

#include "core/math/vec2.hpp"

namespace hearsay {

/// A point or an offset in the geometry of a 3D level, in metres. z is up.
struct Vec3 {
    float x = 0, y = 0, z = 0;

    constexpr Vec2 flat() const { return {x, y}; }
    friend constexpr bool operator==(Vec3, Vec3) = default;
    friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec3 operator*(Vec3 a, float factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
};

constexpr Vec3 at_height(Vec2 flat, float z) { return {flat.x, flat.y, z}; }
constexpr float dot_3d(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross_3d(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline float distance_3d(Vec3 a, Vec3 b) { return std::sqrt(dot_3d(a - b, a - b)); }

}  // namespace hearsay
