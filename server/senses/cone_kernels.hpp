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
        if (xs.size() < needed) resize(2 * needed);
    }

    [[gnu::noinline]] void resize(size_t size) {
        xs.resize(size);
        ys.resize(size);
        slots.resize(size);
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
        const Four along = four_of(-heading, heading);
        const Four across = four_of({heading.y, heading.x}, {heading.y, heading.x});
        const Four edge = along * gaze.cos_half + greater(across, -across) * gaze.sin_half;
        const Four holds_axis = along >= gaze.cos_half ? Four{1, 1, 1, 1} : Four{};
        const Four extent = gaze.range_m * (greater(edge, holds_axis) + 0.002F) + 0.01F;
        return box_of(four_of(eye, eye) + extent * Four{-1, -1, 1, 1});
    }
};

/// Appends the entries of `rows` that lie in the band, by the same arithmetic as Gaze::covers. `found` must have room.
void find_in_cone(const Grid& grid, const Grid::Rows& rows, const ConeBand& band, Found& found);

/// Up to this many, counting each key's rank beats a sort, with its wrong guesses.
constexpr size_t few_keys = 96;

/// Writes the low halves of up to `few_keys` keys, in order of their high halves. Fails if two of those are equal.
bool put_in_order(const int64_t* keys, size_t count, Slot* slots);

}  // namespace hearsay
