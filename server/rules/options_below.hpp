#pragma once

#include <vector>

#include "rules/rulebook.hpp"

namespace hearsay {

struct ReachedOption {
    OptionId id{};
    bool has_target = false;  ///< Its own, or an inherited one.
};

/// The options below a root of this kind, after `replace`. One that is reached both with and without a target is
/// listed twice.
std::vector<ReachedOption> options_below(BehaviorId root, const Kind& kind, const Rulebook& rules);

}  // namespace hearsay
