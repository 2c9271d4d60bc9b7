#pragma once

#include <algorithm>
#include <span>

#include "core/fields/fields.hpp"
#include "core/math/position.hpp"

namespace hearsay {

/// Ground that a walker avoids. A metre of path inside costs the most of its terrain and of the circles that cover it.
struct CostCircle {
    Position centre;
    float radius_m = 0;
    float cost = 1;
    uint32_t entry = 0;  ///< Of the kind's `avoids`.

    /// Whether some point of the line is inside. Height counts, so a circle does not reach far into another storey.
    bool is_crossed_by(Position from, Position to) const {
        const Vec2 way = to - from;
        const float share = std::clamp(dot(centre - from, way) / std::max(length_squared(way), 1e-12F), 0.F, 1.F);
        return distance_squared(from + way * share, centre.flat()) +
                   square(from.z + (to.z - from.z) * share - centre.z) <
               square(radius_m);
    }

    /// The same, except for a line that only leads out.
    bool is_entered_by(Position from, Position to) const {
        const bool leads_out = dot(from - centre, to - from) >= 0 && !is_crossed_by(to, to);
        return !leads_out && is_crossed_by(from, to);
    }

    friend bool operator==(const CostCircle&, const CostCircle&) = default;

    HEARSAY_FIELDS(as_position(centre), radius_m, cost, entry)
};

inline bool enters_any(std::span<const CostCircle> circles, Position from, Position to) {
    return std::ranges::any_of(circles, [&](const CostCircle& circle) { return circle.is_entered_by(from, to); });
}

/// The most that one path takes into account.
constexpr size_t max_cost_circles = 32;

}  // namespace hearsay
