#pragma once

#include <array>
#include <vector>

#include "mind/scoring/compiled_option.hpp"

namespace hearsay {

/// The `target_independent` considerations of a behavior's heaviest options, laid out for SIMD with a lane for each
/// option. Computing them all is cheaper than the mispredictions of a loop with an early exit.
struct CompiledBehavior {
    static constexpr size_t width = 8;
    static constexpr size_t max_layers = 4;

    struct alignas(32) Row : std::array<float, width> {};

    /// The n-th consideration of each option. Where it has none, the factor is 1.
    struct Layer {
        Layer();
        void set(size_t lane, const CompiledConsideration& term);

        Row from{}, span{}, shift_x{}, slope{}, shift_y{}, lift{}, lift_and_one{};
        Row rate{};                                      ///< Of a logistic curve.
        alignas(32) std::array<int32_t, width> power{};  ///< -1 for a logistic curve.
        int32_t max_power = 1;
        bool has_logistic = false;
    };

    /// Where an input goes, as `width` times the layer plus the lane, and the stat, concept or call site that gives it.
    struct Input {
        uint32_t at, name;
    };

    CompiledBehavior(const Behavior& behavior, const Table<OptionId, CompiledOption>& scoring);

    Row weights{};
    unsigned plain = 0;  ///< A bit for each option included here, by its index in Behavior::by_weight.
    std::vector<Layer> layers;
    std::vector<Input> own_stats, memories, random_draws;
};

}  // namespace hearsay
