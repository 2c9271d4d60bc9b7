#pragma once

#include <algorithm>
#include <span>
#include <tuple>

#include "rules/rulebook.hpp"

namespace hearsay {

/// What a row goes by under other rules, and when it is saved. An option's is `behavior.option`.
template <class Row>
std::string full_name(const Row& row, const Rulebook& /*rules*/) {
    return row.name;
}
std::string full_name(const Option& option, const Rulebook& rules);

/// Carries indexes from one Rulebook over to the next, by `full_name` or by `was`.
class RuleIdRemap {
public:
    RuleIdRemap(const Rulebook& old_rules, const Rulebook& new_rules);

    /// The same row's index under the new rules, or `none` when it is gone.
    template <class Id>
    Id operator()(Id id) const {
        return id == none<Id> ? id : std::get<Map<Id>>(maps_)[id];
    }

    /// The other way round: `none` for a stat that is new.
    StatId old_stat(StatId stat) const { return old_stats_[stat]; }

    /// Whether every old row of that table keeps its index.
    template <class Id>
    bool keeps_every() const {
        const Map<Id>& map = std::get<Map<Id>>(maps_);
        return std::ranges::all_of(map, [&](const Id& renamed) { return renamed == map.id_of(renamed); });
    }

    /// For what an entity is shown doing, which cannot be nothing.
    ActionId action_or_idle(ActionId action) const;

    /// An entity's stats under the new rules. A null kind stands for one that has every stat.
    void remap_stats(std::span<const double> old_values, const Kind* old_kind, const Kind* new_kind,
                     std::span<double> values) const;

    /// The same for a belief, which holds the visible ones. One that could not be seen is taken to be as it starts.
    void remap_visible_stats(std::span<const float> old_values, KindId old_kind, std::span<float> values) const;

    const Rulebook& before;
    const Rulebook& after;

private:
    template <class Id>
    using Map = Table<Id, Id>;

    double remap_stat(StatId stat, std::optional<double> old_value, const Kind* old_kind, const Kind* new_kind) const;

    std::tuple<Map<StatId>, Map<ConceptId>, Map<ActionId>, Map<OptionId>, Map<KindId>, Map<TaskId>, Map<SpawnNameId>>
        maps_;
    Map<StatId> old_stats_;
};

}  // namespace hearsay
