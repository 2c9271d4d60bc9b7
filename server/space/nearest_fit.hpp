#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "core/fields/fields.hpp"
#include "space/terrain.hpp"

namespace hearsay {

/// A resumable search on tiles for the nearest position where a body fits. It tries tiles in rings around a point.
struct NearestFitSearch {
    struct Query {
        Vec2 position;
        float radius = 0;
        float reach_m = 0;
        std::function<bool(Vec2)> accept;  ///< Asked only of a position that is nearer than the best so far.
    };

    int ring = 0;
    int step = 0;  ///< Around the ring.
    std::optional<Vec2> nearest;

    /// Adds to `work`, and pauses when that reaches `work_limit`. Returns whether the search has ended.
    bool advance(const Terrain& terrain, const Query& query, uint32_t& work, uint32_t work_limit);

    HEARSAY_FIELDS(as_plain(ring), as_plain(step), as_plain(nearest))
};

}  // namespace hearsay
