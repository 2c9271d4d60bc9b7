#pragma once

#include <vector>

#include "model/percepts.hpp"
#include "space/grid.hpp"

namespace hearsay {

/// Grid entries that passed a test, in columns that have room for whole vectors past `count`.
struct Found {
    std::vector<float> xs, ys;
    std::vector<Slot> slots;
    size_t count = 0;

    void make_room(size_t more) {
        const size_t needed = count + more + Grid::padding;
        if (xs.size() >= needed) return;
        xs.resize(2 * needed);
        ys.resize(2 * needed);
        slots.resize(2 * needed);
    }
};

/// The part of a cone between two distances.
struct ConeBand {
    Vec2 eye, heading;
    float cos_half = 0;
    float beyond_squared = 0;  ///< Negative to include the eye's own place.
    float reach_m = 0;

    Box bounds() const;
};

/// Appends the entries that lie in the band, by the same arithmetic as Gaze::covers.
void find_in_cone(const Grid& grid, const ConeBand& band, const Box& bounds, Found& found);

}  // namespace hearsay
