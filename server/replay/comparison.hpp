#pragma once

#include "replay/fork.hpp"

namespace hearsay::replay {

struct DifferentDecision {
    Tick tick = 0;
    why::Explanation recorded, edited;
};

struct ChangedTotal {
    std::string group, name;
    std::optional<double> recorded, edited;  ///< A mean of nobody is empty.
};

/// How a stretch of the history would have gone under other rules.
struct Comparison {
    std::vector<std::string> changes;  ///< To the rules, as a reload lists them.
    std::optional<DifferentDecision> first_decision;
    std::optional<Tick> bodies_differ_at;  ///< In who there is, or where.
    std::vector<ChangedTotal> totals;
    std::vector<RejectedInput> rejected_inputs;
    std::vector<Tick> reloads_skipped;
    std::string divergence_warning;  ///< As ReplayCursor::divergence_warning.

    bool differs() const { return first_decision || bodies_differ_at || !totals.empty() || !rejected_inputs.empty(); }
};

/// Throws InputError when the world cannot take the rules.
Comparison compare(const History& history, Span span, const WorldAsset& rules);

}  // namespace hearsay::replay
