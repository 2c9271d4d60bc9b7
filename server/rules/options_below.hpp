#pragma once

#include <vector>

#include "rules/rulebook.hpp"

namespace hearsay {

struct ReachedOption {
    OptionId id{};
    LabelId target = none<LabelId>;  ///< Its own, or an inherited one.

    bool has_target() const { return target != none<LabelId>; }
};

/// The options below a root of this kind, after `replace`. One is listed again for each other target that it inherits.
std::vector<ReachedOption> options_below(BehaviorId root, const Kind& kind, const Rulebook& rules);

}  // namespace hearsay
