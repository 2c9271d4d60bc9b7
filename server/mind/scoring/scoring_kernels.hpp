#pragma once

#include <span>

#include "memory/sighting_page.hpp"
#include "mind/scoring/compiled_behavior.hpp"

namespace hearsay {

struct alignas(64) FloatColumn {
    Column<float> values;

    float& operator[](int lane) { return values[static_cast<size_t>(lane)]; }
    float operator[](int lane) const { return values[static_cast<size_t>(lane)]; }
    float* data() { return values.data(); }
};

/// A score below this is pruned. A subnormal one counts as 0.
inline float min_live_score(float floor) { return std::max(floor, std::numeric_limits<float>::min()); }

struct Weighed {
    LaneMask alive = 0;  ///< Still above 0, and no lower than the floor.
    bool met_nan = false;
};

/// A page's distances, its ages and the first of its stats.
using Columns = std::array<const float*, 3>;

/// Sets the score in each of `lanes` to `base` times each term's `factor_of` its column. Each must be simple.
Weighed weigh_columns(std::span<const CompiledConsideration> terms, const Columns& columns, LaneMask lanes, float base,
                      float floor, FloatColumn& scores);

/// Multiplies the score in each of `lanes` by `factor_of` its input.
Weighed weigh(const CompiledConsideration& term, const float* inputs, LaneMask lanes, float floor, FloatColumn& scores);

/// Each option's weight times the factors of its inputs, which come layer by layer. Returns false if one is NaN.
bool weigh_layers(const CompiledBehavior& compiled, const float* inputs, CompiledBehavior::Row& products);

/// Those of `lanes` that share the highest score.
LaneMask best_lanes(const FloatColumn& scores, LaneMask lanes);

void distances_from(const SightingPage& page, Vec2 position, FloatColumn& distances);
void ages_in_seconds(const SightingPage& page, Tick now, int tick_rate, FloatColumn& ages);

/// For `less` to `not_equal`.
LaneMask compare(Op op, const float* left, const float* right);

}  // namespace hearsay
