#pragma once

#include <span>
#include <vector>

#include "model/state_remap.hpp"

namespace hearsay {

/// How one stat of one kind gets its value under the new rules.
struct StatMove {
    StatId from = none<StatId>;  ///< `none` when it starts afresh, at `low`.
    StatId to{};
    double low = 0, high = 0;  ///< The old value is clamped to these.
};

/// The remap of a reload, which has the old rules at hand and keeps the clock and the positions.
class RuleIdRemap : public StateRemap {
public:
    RuleIdRemap(const Rulebook& old_rules, const Rulebook& new_rules);

    /// `none` for a stat that is new.
    StatId old_stat(StatId stat) const { return old_stats_[stat]; }

    /// An entity's stats under the new rules. A null kind stands for one that has every stat.
    void remap_stats(std::span<const double> old_values, const Kind* old_kind, const Kind* new_kind,
                     std::span<double> values) const;

    /// `remap_stats` as a table, for many entities: a row for each stat that the new kind has. A belief holds
    /// only the visible ones, and takes one that could not be seen to be as it starts.
    std::vector<StatMove> stat_moves(const Kind& old_kind, const Kind& new_kind, bool is_belief = false) const;

    const Rulebook& before;
    const bool keeps_ids;  ///< Of every table, so that `remap_fields` would change nothing.

private:
    double remap_stat(StatId stat, std::optional<double> old_value, const Kind* old_kind, const Kind* new_kind) const;

    Map<StatId> old_stats_;
};

}  // namespace hearsay
