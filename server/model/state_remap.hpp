#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "rules/rulebook.hpp"

namespace hearsay {

/// The name by which a row is saved, and matched under other rules. An option's is `behavior.option`.
template <class Row>
std::string full_name(const Row& row, const Rulebook& /*rules*/) {
    return row.name;
}
std::string full_name(const Option& option, const Rulebook& rules);

/// The `full_name` of each row of the tables that state refers to.
struct RuleNames {
    std::vector<std::string> kinds, stats, concepts, actions, options, tasks, labels, spawn_names;
};

RuleNames rule_names_of(const Rulebook& rules);

/// Carries state over to other rules, another clock and another map. A reload, a load and an arrival from another zone
/// each make one, and apply it with `remap_fields`.
class StateRemap {
public:
    /// How the state's old world differs from the new one, apart from names.
    struct Source {
        Tick clock_offset = 0;                     ///< The new tick at which the old clock reads 0.
        std::optional<uint32_t> tick_rate;         ///< Above 0.
        std::vector<float> halvings_per_tick;      ///< By old concept. Empty when no half-life has changed.
        std::optional<Position> landing_position;  ///< Replaces every position, when those are of another map.
    };

    StateRemap(const RuleNames& old_names, const Rulebook& new_rules, Source source);

    /// The index under the new rules of the row with that `full_name` or `was`, or `none` when it is gone.
    template <class Id>
    Id operator()(Id id) const {
        return id == none<Id> ? id : std::get<Map<Id>>(maps_)[id];
    }

    /// How many rows that table had under the old rules.
    template <class Id>
    size_t old_count() const {
        return std::get<Map<Id>>(maps_).size();
    }

    /// Whether every old row of that table keeps its index.
    template <class Id>
    bool keeps_every() const {
        const Map<Id>& map = std::get<Map<Id>>(maps_);
        return std::ranges::all_of(map, [&](const Id& renamed) { return renamed == map.id_of(renamed); });
    }

    /// For what an entity is shown doing, which cannot be nothing.
    ActionId action_or_idle(ActionId action) const;

    Tick tick(Tick old) const { return old > never / 2 ? old : scaled(old) + source_.clock_offset; }
    Ticks duration(Ticks old) const {
        return old == forever ? old : static_cast<Ticks>(std::min<int64_t>(scaled(old), forever));
    }
    Position position(Position old) const { return source_.landing_position.value_or(old); }

    Tick clock_offset() const { return source_.clock_offset; }
    bool keeps_tick_rate() const { return old_tick_rate_ == after.tick_rate; }

    /// Of an old concept that the new rules have too.
    float old_halvings_per_tick(ConceptId old) const;

    const Rulebook& after;

protected:
    template <class Id>
    using Map = Table<Id, Id>;

private:
    int64_t scaled(int64_t ticks) const { return keeps_tick_rate() ? ticks : ticks * after.tick_rate / old_tick_rate_; }

    Source source_;
    int64_t old_tick_rate_;
    std::tuple<Map<KindId>, Map<StatId>, Map<ConceptId>, Map<ActionId>, Map<OptionId>, Map<TaskId>, Map<LabelId>,
               Map<SpawnNameId>>
        maps_;
};

}  // namespace hearsay
