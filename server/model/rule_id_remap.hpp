#pragma once

#include <span>

#include "model/state_remap.hpp"

namespace hearsay {

/// The remap of a reload, which has the old rules at hand and keeps the clock and the positions.
class RuleIdRemap : public StateRemap {
public:
    RuleIdRemap(const Rulebook& old_rules, const Rulebook& new_rules);

    /// `none` for a stat that is new.
    StatId old_stat(StatId stat) const { return old_stats_[stat]; }

    /// An entity's stats under the new rules. A null kind stands for one that has every stat.
    void remap_stats(std::span<const double> old_values, const Kind* old_kind, const Kind* new_kind,
                     std::span<double> values) const;

    /// The same for a belief, which holds the visible ones. One that could not be seen is taken to be as it starts.
    void remap_visible_stats(std::span<const float> old_values, KindId old_kind, std::span<float> values) const;

    const Rulebook& before;

private:
    double remap_stat(StatId stat, std::optional<double> old_value, const Kind* old_kind, const Kind* new_kind) const;

    Map<StatId> old_stats_;
};

}  // namespace hearsay
