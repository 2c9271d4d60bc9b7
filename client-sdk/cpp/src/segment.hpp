#pragma once

#include "hearsay/client/view.hpp"

namespace hearsay::client {

/// The same walk, starting at another tick.
inline Entity::Segment moved_on(Entity::Segment segment, int64_t tick) {
    for (size_t axis = 0; axis < segment.place.size(); ++axis)
        segment.place[axis] =
            static_cast<int32_t>(segment.place[axis] + segment.velocity[axis] * (tick - segment.since));
    segment.since = tick;
    return segment;
}

}  // namespace hearsay::client
