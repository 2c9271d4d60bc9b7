#pragma once

#include "rules/rulebook.hpp"

namespace hearsay {

/// What a kind's rules ask of a far entity's sleep.
struct FarRules {
    FarRules(const Kind& kind, const Rulebook& rules);

    bool always_polls = false;          ///< A rule's value can change while its stats stand still.
    bool polls_while_drifting = false;  ///< A rule reads its stats, or others can see one that drifts.
};

}  // namespace hearsay
