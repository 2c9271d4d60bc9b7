#pragma once

#include <cstdint>
#include <vector>

#include "core/fields/fields.hpp"
#include "core/ids.hpp"
#include "core/math/vec2.hpp"

namespace hearsay {

struct World;

/// Checks every walker's path against the walls that have come or gone. It goes round the slots within a budget of work
/// on each tick, so a large world takes several ticks. Until then, a walker that meets a new wall plans again there.
struct PathReview {
    struct Change {
        Vec2 centre;              ///< Of the tile.
        bool is_opening = false;  ///< Otherwise it has become a wall.
        uint32_t slots_left = 0;

        HEARSAY_FIELDS(as_plain(centre), is_opening, as_plain(slots_left))
    };

    std::vector<Change> changes;  ///< Oldest first.
    Slot next_slot = 0;

    HEARSAY_FIELDS(changes, as_plain(next_slot))
};

/// Does this tick's share of the review, and returns its work.
uint64_t review_paths(World& world);

}  // namespace hearsay
