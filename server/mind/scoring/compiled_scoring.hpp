#pragma once

#include "mind/scoring/compiled_behavior.hpp"

namespace hearsay {

/// The scoring tables that are precomputed from the rules.
struct CompiledScoring {
    CompiledScoring() = default;
    explicit CompiledScoring(const Rulebook& rules);

    Table<OptionId, CompiledOption> options;
    Table<BehaviorId, CompiledBehavior> behaviors;
    bool changes_sight = false, times_out = false;  ///< Whether any option does.
    bool has_conditions = false;                    ///< Whether any action has an `if`.
};

}  // namespace hearsay
