#pragma once

#include "core/simd/lane_mask.hpp"
#include "mind/scoring/term_batch.hpp"

namespace hearsay {

/// What is known at load about the entities that can fit a label, in the thoughts of one kind.
struct CompiledLabel {
    // Bloom filters of the kinds whose shared entries may fit. SharedGroup says what a stranger is.
    LaneMask shared_kinds = 0, stranger_kinds = 0;
    float reach_m = infinity;  ///< None beyond this fits.
    bool tells_strangers_apart = false;
    KindId only_kind = none<KindId>;           ///< If the label stands for exactly one.
    ConceptId only_concept = none<ConceptId>;  ///< If it asks only whether the target is remembered under one.
};

struct alignas(64) CompiledBehavior {
    std::vector<CompiledOption> options;  ///< In the order of Behavior::by_weight.
    size_t count = 0;
    bool is_sequence = false;
    TermBatch batch;
};

/// The programs that minds run, compiled from the rules.
struct CompiledScoring {
    /// What the frames of a stack are asked for, in few cache lines.
    struct OptionIndex {
        uint16_t rank = 0;  ///< Its index among its behavior's options.
        ActivityTagId activity_tag{}, behavior_tag{};
    };

    CompiledScoring() = default;
    explicit CompiledScoring(const Rulebook& rules);

    Table<BehaviorId, CompiledBehavior> behaviors;
    Table<OptionId, OptionIndex> options;
    Table<KindId, Table<LabelId, CompiledLabel>> labels;  ///< Empty for a kind that does not think.
    bool changes_sight = false, times_out = false;        ///< Whether any option does.
    bool asks_of_ownership = false;                       ///< Whether any condition on a target does.
    bool has_conditions = false;                          ///< Whether any action has an `if`.
};

}  // namespace hearsay
