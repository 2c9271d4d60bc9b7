#pragma once

#include <cmath>

namespace hearsay {

/// An offset, a direction, or a point seen from above, in metres. x runs right and y down.
struct Vec2 {
    float x = 0, y = 0;

    friend constexpr bool operator==(Vec2, Vec2) = default;
    friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
    friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
    friend constexpr Vec2 operator*(Vec2 a, float factor) { return {a.x * factor, a.y * factor}; }
    constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
};

constexpr float square(float x) { return x * x; }
constexpr float dot(Vec2 a, Vec2 b) { return a.x * b.x + a.y * b.y; }
constexpr float cross(Vec2 a, Vec2 b) { return a.x * b.y - a.y * b.x; }
constexpr float length_squared(Vec2 a) { return dot(a, a); }
constexpr float distance_squared(Vec2 a, Vec2 b) { return length_squared(a - b); }
inline float length(Vec2 a) { return std::sqrt(length_squared(a)); }
inline float distance(Vec2 a, Vec2 b) { return length(a - b); }
inline bool is_finite(Vec2 a) { return std::isfinite(a.x) && std::isfinite(a.y); }

/// Rotates `offset` from heading 0 to the unit vector `heading`.
constexpr Vec2 rotated(Vec2 offset, Vec2 heading) {
    return {offset.x * heading.x - offset.y * heading.y, offset.x * heading.y + offset.y * heading.x};
}

/// The unit vector along `offset`, or `fallback` when it is too short to have a direction.
inline Vec2 direction_or(Vec2 offset, Vec2 fallback) {
    const float size = length(offset);
    return size > 1e-5F ? offset * (1 / size) : fallback;
}

struct Aabb2 {
    Vec2 low, high;

    static constexpr Aabb2 around(Vec2 centre, float reach) {
        return {{centre.x - reach, centre.y - reach}, {centre.x + reach, centre.y + reach}};
    }
    constexpr bool contains(Vec2 position) const {
        return position.x >= low.x && position.x <= high.x && position.y >= low.y && position.y <= high.y;
    }
    friend constexpr bool operator==(const Aabb2&, const Aabb2&) = default;
};

}  // namespace hearsay
