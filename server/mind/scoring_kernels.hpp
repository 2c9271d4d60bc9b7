#pragma once

#include "memory/sighting_page.hpp"
#include "rules/behavior.hpp"

namespace hearsay {

struct alignas(64) Numbers {
    Column<float> values;

    float& operator[](int lane) { return values[static_cast<size_t>(lane)]; }
    float operator[](int lane) const { return values[static_cast<size_t>(lane)]; }
    float* data() { return values.data(); }
};

/// The 1 - 1/n with which each of n considerations is lifted, so that having more of them is no handicap.
inline float lift_for(size_t considerations) { return 1 - 1 / static_cast<float>(considerations); }

/// One input through the range and the curve, then lifted. 0 for NaN.
float factor_of(const Consideration& consideration, float input, float lift);

struct Weighed {
    Lanes alive = 0;  ///< Still above 0, and no lower than the floor.
    bool met_nan = false;
};

/// Multiplies the score in each of `lanes` by `factor_of` its input, to the same bits. With a `base`, every score
/// starts as that.
Weighed weigh(const Consideration& consideration, const float* inputs, float lift, Lanes lanes, float floor,
              const float* base, Numbers& scores);

/// Those of `lanes` that share the greatest score.
Lanes best_lanes(const Numbers& scores, Lanes lanes);

void distances_from(const SightingPage& page, Vec2 place, Numbers& distances);
void ages_in_seconds(const SightingPage& page, Tick now, int tick_rate, Numbers& ages);

/// For `less` to `not_equal`.
Lanes compare(Op op, const float* left, const float* right);

}  // namespace hearsay
