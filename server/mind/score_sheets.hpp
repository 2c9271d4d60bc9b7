#pragma once

#include "mind/behavior_sheet.hpp"

namespace hearsay {

/// All that is worked out from the rules for scoring.
struct ScoreSheets {
    ScoreSheets() = default;
    explicit ScoreSheets(const Rulebook& rules);

    Table<OptionId, ScoreSheet> options;
    Table<BehaviorId, BehaviorSheet> behaviors;
    bool changes_sight = false, times_out = false;  ///< Whether any option does.
    bool has_conditions = false;                    ///< Whether any action has an `if`.
};

}  // namespace hearsay
