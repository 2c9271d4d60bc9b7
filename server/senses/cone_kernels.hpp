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
    Gaze gaze;
    float beyond_squared = -1;  ///< Negative to include the eye's own place.

    Box bounds() const {
        if (gaze.cos_half < -1) return Box::around(eye, gaze.range_m + 0.01F);
        // Along an axis the cone reaches as far as its nearer edge, or its whole range once it holds that axis.
        const auto extent = [&](float along, float across) {
            const float edge = along * gaze.cos_half + std::abs(across) * gaze.sin_half;
            const auto holds_axis = static_cast<float>(along >= gaze.cos_half);
            return gaze.range_m * (std::max(edge, holds_axis) + 0.002F) + 0.01F;
        };
        return {{eye.x - extent(-heading.x, heading.y), eye.y - extent(-heading.y, heading.x)},
                {eye.x + extent(heading.x, heading.y), eye.y + extent(heading.y, heading.x)}};
    }
};

/// Appends the entries of `rows` that lie in the band, by the same arithmetic as Gaze::covers. `found` must have room.
void find_in_cone(const Grid& grid, const Grid::Rows& rows, const ConeBand& band, Found& found);

/// Up to this many, counting each key's rank beats a sort, with its wrong guesses.
constexpr size_t few_keys = 32;

/// Writes the low halves of up to `few_keys` different keys, in order of key. `keys` must be readable that far.
void put_in_order(const int64_t* keys, size_t count, Slot* slots);

}  // namespace hearsay
