#pragma once

#include <cstdint>

#include "core/fields/fields.hpp"
#include "core/math/vec2.hpp"

namespace hearsay {

struct PathRequest {
    Vec2 from, to;
    float radius = 0;
    /// When the body cannot get to `to`, the path ends at the nearest position this close to it that has it in sight.
    float reach_m = 0;

    HEARSAY_FIELDS(as_position(from), as_position(to), radius, reach_m)
};

struct PathResult {
    bool found = false;
    /// In units of about ten nanoseconds. Depends on the request and the terrain alone.
    uint32_t work = 0;
    bool is_unfinished = false;  ///< The work ran out before there was an answer.
};

}  // namespace hearsay
