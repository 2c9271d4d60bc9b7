#pragma once

#include <set>
#include <vector>

#include "mind/scoring/compiled_scoring.hpp"
#include "sim/detail/far_rules.hpp"
#include "sim/scheduling/think_interval.hpp"

namespace hearsay {

/// A constant drift, with its stat's constant bounds.
struct Drift {
    StatId stat{};
    double per_tick = 0, minimum = 0, maximum = 0;
    double bound = per_tick > 0 ? maximum : minimum;  ///< The one that it drifts towards.
};

/// What a tick does to a kind's stats.
struct StatUpdate {
    std::vector<Drift> drifts;
    bool has_rules = false;        ///< Its stats vary by expressions, or it has `dies_when` or `blocks`.
    bool rules_read_more = false;  ///< Those can give another result though no stat has changed.
};

/// The tables that a tick needs and that follow from the rules alone. They point into the Rulebook.
struct CompiledRules {
    explicit CompiledRules(const Rulebook& rules);

    CompiledScoring scoring;
    std::vector<bool> varying_conditions;  ///< By action. Empty if no action's `if` can change while it runs.
    Table<KindId, StatUpdate> stat_updates;
    Table<KindId, ThinkInterval> think_intervals;
    Table<KindId, FarRules> far_rules;
    std::set<float> option_view_ranges_m;  ///< Of the options that change sight.
};

}  // namespace hearsay
