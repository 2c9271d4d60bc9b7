#pragma once

#include <array>
#include <span>
#include <vector>

#include "mind/scoring/compiled_option.hpp"

namespace hearsay {

/// The cheap terms of a behavior's heaviest options, with a SIMD lane for each option. One pass over them bounds every
/// score, which is quicker than a loop with an early exit for each option.
struct TermBatch {
    static constexpr size_t width = 8, max_passes = 8;

    struct alignas(32) Row : std::array<float, width> {};

    /// At most one term of each option, all of one shape. Its members are those of a Term.
    struct Pass {
        Row from{}, scale{}, lift{}, lift_and_one{}, slope{}, shift_x{}, shift_y{};
        Row used{};  ///< 1 in each lane that has a term.
        float power = 1;
        Term::Shape shape{};
    };

    // Each input goes to `at`, which is `width` times the pass, plus the lane.
    struct OwnStat {
        uint16_t at, stat;
    };
    struct Draw {
        uint32_t at, key;  ///< See `random_key_of`.
    };
    struct Query {
        Node node;
        uint16_t at;
        OptionId option;
        bool repeats = false;  ///< It has the same value as the one before.
    };

    TermBatch() = default;

    /// Moves the terms that it takes from each option's `terms` to its `batched_terms`.
    explicit TermBatch(std::span<CompiledOption> options);

    Row weights{};
    std::vector<Pass> passes;
    std::vector<OwnStat> own_stats;
    std::vector<Draw> draws;
    std::vector<Query> queries;
};

}  // namespace hearsay
