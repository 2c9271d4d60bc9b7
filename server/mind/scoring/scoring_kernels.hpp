#pragma once

#include "memory/sightings.hpp"
#include "mind/scoring/term_batch.hpp"

// Each kernel skips the upper half of a page if it holds none of `lanes`, and a column then needs no values there.
namespace hearsay {

struct alignas(64) FloatColumn {
    Column<float> values;

    float& operator[](int lane) { return values[static_cast<size_t>(lane)]; }
    float operator[](int lane) const { return values[static_cast<size_t>(lane)]; }
    float* data() { return values.data(); }
};

void fill(FloatColumn& column, float value);

/// Sets each of `lanes` to `value(lane)`, and the rest to 0.
template <class Value>
const float* fill_lanes(FloatColumn& column, LaneMask lanes, Value value) {
    fill(column, 0);
    for_each_lane(lanes, [&](int lane) { column[lane] = value(lane); });
    return column.data();
}

/// An input through the term's range and curve, then lifted; 0 for NaN. Only a weight can give more than 1, even by
/// rounding: pruning relies on that.
float factor_of(const Term& term, float input);

struct Weighed {
    LaneMask alive = 0;  ///< Those whose score is still at least the floor.
    bool met_nan = false;
};

/// Multiplies the score in each of `lanes` by `factor_of` its input.
Weighed weigh(const Term& term, const float* inputs, LaneMask lanes, float floor, FloatColumn& scores);

/// The columns that cheap terms read. Those that none reads may be null.
struct CheapInputs {
    const float* distances;
    const float* ages;
    const Sightings& sightings;
    size_t page;
};

/// The same for several terms that are `is_cheap`, starting from `base`. It scores whole halves of the page, which is
/// quicker than branching to skip lanes. `scores` is written only if some lane is left.
Weighed weigh_cheap(std::span<const Term> terms, const CheapInputs& inputs, LaneMask lanes, float base, float floor,
                    FloatColumn& scores);

/// Each option's weight times the factors of its inputs, which come pass by pass. Returns false if one is NaN.
bool weigh_batch(const TermBatch& batch, const float* inputs, TermBatch::Row& products);

/// Those of `lanes` that share the highest score.
LaneMask best_lanes(const FloatColumn& scores, LaneMask lanes);

// For the lanes that are used.
void distances_from(const SightingPage& page, Position position, FloatColumn& distances);
void ages_in_seconds(const SightingPage& page, Tick now, int tick_rate, FloatColumn& ages);

// Those of `lanes` in which left and right have one of the `orderings` of a Test.
LaneMask compare(uint8_t orderings, const float* left, const float* right, LaneMask lanes);
LaneMask compare_with(uint8_t orderings, const float* left, float right, LaneMask lanes);

}  // namespace hearsay
