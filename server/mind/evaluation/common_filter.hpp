#pragma once

#include <array>
#include <vector>

#include "mind/evaluation/beliefs.hpp"

namespace hearsay {

/// Tells a search of common knowledge when it may stop. It judges the conditions on a target for all *strangers* at
/// once, by interval arithmetic. A stranger is a shared entry that is the actor of none of the agent's associations.
class CommonFilter {
public:
    /// A target must fit `label`, and pass those of the gates that differ between targets.
    CommonFilter(Beliefs& beliefs, LabelId label, const Expression* gate = nullptr,
                 const Expression* action_gate = nullptr);

    /// Whether testing a target can fill a criterion's `cache`. If so, skipping a test would change later thinks.
    bool has_side_effects() const { return has_side_effects_; }

    /// False only if no stranger farther off than `beyond_m` can pass, and testing them can be skipped.
    bool admits_strangers(float beyond_m) const;

private:
    Beliefs& beliefs_;
    std::array<const Expression*, 3> conditions_;  ///< Null where there is none.
    bool has_side_effects_ = false;
};

/// The shared entries that are not strangers, by rising id.
std::vector<const CommonKnowledge::Entry*> remembered_entries(const Beliefs& beliefs);

}  // namespace hearsay
