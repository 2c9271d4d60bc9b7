#pragma once

#include <algorithm>

#include "core/math/exact_math.hpp"
#include "core/math/vec2.hpp"

namespace hearsay {

/// The closest point of a convex polygon whose corners run clockwise: the point itself when it lies inside.
/// `flat(corner)` gives a Vec2.
Vec2 nearest_in_convex(const auto& corners, Vec2 point, auto flat) {
    Vec2 nearest = point;
    float minimum = infinity;
    Vec2 from = flat(corners.back());
    for (const auto& corner : corners) {
        const Vec2 edge = flat(corner) - from;
        if (cross(edge, point - from) > 0) {  // Outside this edge.
            const Vec2 on_edge = from + edge * std::clamp(dot(point - from, edge) / length_squared(edge), 0.F, 1.F);
            if (const float squared = distance_squared(on_edge, point); squared < minimum) {
                minimum = squared;
                nearest = on_edge;
            }
        }
        from = flat(corner);
    }
    return nearest;
}

}  // namespace hearsay
