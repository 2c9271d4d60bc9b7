#pragma once

#include <cstdint>
#include <vector>

#include "core/fields/fields.hpp"
#include "core/math/position.hpp"
#include "core/terrain_types.hpp"
#include "space/pathfinding/cost_circle.hpp"

namespace hearsay {

struct PathRequest {
    Position from, to;
    float radius = 0;
    /// When the body cannot get to `to`, the path ends at the nearest position this close to it that has it in sight.
    float reach_m = 0;
    /// The kind's, which must outlive the search. Null for a body that walks all floor, and only floor, at a cost of 1.
    const TravelCosts* travels = nullptr;
    std::vector<CostCircle> avoided;

    /// Whether the shortest path may not be the cheapest.
    bool is_weighted() const { return !avoided.empty() || (travels != nullptr && travels->varies); }

    HEARSAY_FIELDS(as_position(from), as_position(to), radius, reach_m, as_derived(travels), avoided)
};

struct PathResult {
    bool found = false;
    /// In units of about ten nanoseconds. Depends on the request and the terrain alone.
    uint32_t work = 0;
    bool is_unfinished = false;  ///< The work ran out before there was an answer.
};

}  // namespace hearsay
