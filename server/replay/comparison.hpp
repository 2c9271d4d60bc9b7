#pragma once

#include "replay/fork.hpp"

namespace hearsay::replay {

struct DifferentDecision {
    Tick tick = 0;
    why::Explanation recorded, edited;
};

struct ChangedTotal {
    std::string group, name;
    std::optional<double> recorded, edited;  ///< Empty for a mean over no entities.
};

/// The result of a what-if replay: how a span of the history would have gone under other rules.
struct Comparison {
    std::vector<std::string> changes;  ///< Rule changes, as a reload lists them.
    std::optional<DifferentDecision> first_decision;
    std::optional<Tick> bodies_differ_at;  ///< When the entities or their positions first differ.
    std::vector<ChangedTotal> totals;
    std::vector<RejectedInput> rejected_inputs;
    std::vector<Tick> reloads_skipped;
    std::string divergence_warning;  ///< As ReplayCursor::divergence_warning.

    bool differs() const { return first_decision || bodies_differ_at || !totals.empty() || !rejected_inputs.empty(); }
};

/// Throws InputError if the rules cannot be loaded into the world.
Comparison compare(const History& history, Span span, const WorldAsset& rules);

}  // namespace hearsay::replay
