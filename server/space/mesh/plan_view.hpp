// Geometry as seen from above.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "space/mesh/triangle.hpp"

namespace hearsay {

inline Vec2 nearest_on_segment(Vec2 from, Vec2 to, Vec2 point) {
    const Vec2 edge = to - from;
    const float along = dot(point - from, edge);
    return along <= 0 ? from : from + edge * std::min(along / length_squared(edge), 1.F);
}

/// The closest point of a convex polygon whose corners run clockwise: the point itself when it lies inside.
/// `flat(corner)` gives a Vec2.
Vec2 nearest_in_convex(const auto& corners, Vec2 point, auto flat) {
    Vec2 nearest = point;
    float minimum = INFINITY;
    Vec2 from = flat(corners.back());
    for (const auto& corner : corners) {
        if (cross(flat(corner) - from, point - from) > 0) {
            const Vec2 on_edge = nearest_on_segment(from, flat(corner), point);
            if (const float squared = distance_squared(on_edge, point); squared < minimum) {
                minimum = squared;
                nearest = on_edge;
            }
        }
        from = flat(corner);
    }
    return nearest;
}

inline Vec2 nearest_in_polygon(std::span<const Vec3> corners, Vec2 point) {
    return nearest_in_convex(corners, point, [](Vec3 corner) { return corner.flat(); });
}

/// Twice the signed area: positive when `point` is left of the line, with y up. Swapping the ends negates it exactly.
inline double side_of(Vec2 from, Vec2 to, Vec2 point) {
    return (double{from.x} - point.x) * (double{to.y} - point.y) -
           (double{from.y} - point.y) * (double{to.x} - point.x);
}

/// Where a vertical line meets the plane of a triangle.
struct PlaneSample {
    float z = 0;
    float inside = -INFINITY;  ///< The least barycentric coordinate, which is negative outside the triangle.
};

inline PlaneSample sample_plane(const Triangle& triangle, Vec2 point) {
    const auto [a, b, c] = triangle;
    const double of_a = side_of(b.flat(), c.flat(), point);
    const double of_b = side_of(c.flat(), a.flat(), point);
    const double of_c = side_of(a.flat(), b.flat(), point);
    const double whole = of_a + of_b + of_c;
    if (whole == 0) return {a.z};
    const double scale = 1 / whole;
    return {static_cast<float>(a.z + (of_b * (b.z - a.z) + of_c * (c.z - a.z)) * scale),
            static_cast<float>(std::min({of_a * scale, of_b * scale, of_c * scale}))};
}

inline bool overlap(const Aabb2& a, const Aabb2& b) {
    return a.low.x <= b.high.x && a.low.y <= b.high.y && a.high.x >= b.low.x && a.high.y >= b.low.y;
}

inline Aabb2 grown(const Aabb2& box, float by_m) { return {box.low - Vec2{by_m, by_m}, box.high + Vec2{by_m, by_m}}; }

inline std::array<Vec2, 4> corners_of(const Aabb2& box) {
    return {box.low, {box.low.x, box.high.y}, box.high, {box.high.x, box.low.y}};
}

/// Whether the whole box is right of the line.
inline bool is_right_of(Vec2 from, Vec2 to, const Aabb2& box) {
    return side_of(from, to, {to.y > from.y ? box.low.x : box.high.x, to.x > from.x ? box.high.y : box.low.y}) < 0;
}

inline bool segment_overlaps(Vec2 a, Vec2 b, const Aabb2& box) {
    return overlap({{std::min(a.x, b.x), std::min(a.y, b.y)}, {std::max(a.x, b.x), std::max(a.y, b.y)}}, box) &&
           !is_right_of(a, b, box) && !is_right_of(b, a, box);
}

inline Aabb2 plan_bounds(const Triangle& triangle) {
    const auto [a, b, c] = triangle;
    return {{std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y})},
            {std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y})}};
}

inline bool triangle_overlaps(const Triangle& triangle, const Aabb2& box) {
    if (!overlap(plan_bounds(triangle), box)) return false;
    Vec2 a = triangle.a.flat(), b = triangle.b.flat();
    const Vec2 c = triangle.c.flat();
    if (box.contains(a)) return true;
    if (side_of(a, b, c) < 0) std::swap(a, b);
    return !is_right_of(a, b, box) && !is_right_of(b, c, box) && !is_right_of(c, a, box);
}

struct HeightRange {
    float low_m = INFINITY, high_m = -INFINITY;

    void add(HeightRange other) { *this = {std::min(low_m, other.low_m), std::max(high_m, other.high_m)}; }
};

/// Holds every height that the triangle has over the box.
inline HeightRange heights_over(const Triangle& triangle, const Aabb2& box) {
    const auto [low_m, high_m] = std::minmax({triangle.a.z, triangle.b.z, triangle.c.z});
    const Aabb2 own = plan_bounds(triangle);
    if (own.high.x - own.low.x + own.high.y - own.low.y < box.high.x - box.low.x ||
        side_of(triangle.a.flat(), triangle.b.flat(), triangle.c.flat()) == 0)
        return {low_m, high_m};
    HeightRange range;
    for (const Vec2 corner : corners_of(box)) {
        const float z = std::clamp(sample_plane(triangle, corner).z, low_m, high_m);
        range.add({z, z});
    }
    return range;
}

}  // namespace hearsay
