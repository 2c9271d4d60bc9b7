#pragma once

#include "core/fields/fields.hpp"
#include "core/math/position.hpp"

namespace hearsay {

/// Ground that a walker avoids. A metre of path inside costs the most of its terrain and of the circles that cover it.
struct CostCircle {
    Position centre;
    float radius_m = 0;
    float cost = 1;

    friend bool operator==(const CostCircle&, const CostCircle&) = default;

    HEARSAY_FIELDS(as_position(centre), radius_m, cost)
};

/// The most that one path takes into account.
constexpr size_t max_cost_circles = 32;

}  // namespace hearsay
