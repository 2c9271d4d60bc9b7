#include "model/rule_id_remap.hpp"

#include <map>

namespace hearsay {
namespace {

template <class Id, class Row>
Table<Id, Id> match_names(Table<Id, Row> Rulebook::* table, const Rulebook& from, const Rulebook& to) {
    std::map<std::string, Id> ids;
    for (const Row& row : to.*table) ids.emplace(full_name(row, to), (to.*table).id_of(row));
    if constexpr (requires(Row row) { row.was; }) {
        for (const Row& row : to.*table)
            if (!row.was.empty() && (from.*table).find(row.name) == none<Id>)
                ids.emplace(row.was, (to.*table).id_of(row));
    }
    Table<Id, Id> matches;
    for (const Row& row : from.*table) {
        const auto found = ids.find(full_name(row, from));
        matches.add(found == ids.end() ? none<Id> : found->second);
    }
    return matches;
}

}  // namespace

std::string full_name(const Option& option, const Rulebook& rules) {
    return rules.behaviors[option.owner].name + "." + option.name;
}

RuleIdRemap::RuleIdRemap(const Rulebook& old_rules, const Rulebook& new_rules)
    : before(old_rules),
      after(new_rules),
      maps_(match_names(&Rulebook::stats, before, after), match_names(&Rulebook::concepts, before, after),
            match_names(&Rulebook::actions, before, after), match_names(&Rulebook::options, before, after),
            match_names(&Rulebook::kinds, before, after), match_names(&Rulebook::tasks, before, after),
            match_names(&Rulebook::spawn_names, before, after)) {
    old_stats_.rows.assign(after.stats.size(), none<StatId>);
    const Map<StatId>& stats = std::get<Map<StatId>>(maps_);
    for (const StatId& stat : stats)
        if (stat != none<StatId>) old_stats_[stat] = stats.id_of(stat);
}

ActionId RuleIdRemap::action_or_idle(ActionId action) const {
    const ActionId renamed = (*this)(action);
    return renamed == none<ActionId> ? builtin::idle : renamed;
}

double RuleIdRemap::remap_stat(StatId stat, std::optional<double> old_value, const Kind* old_kind,
                               const Kind* new_kind) const {
    const std::optional<double> start = new_kind == nullptr ? 0 : new_kind->stats[stat];
    if (!start) return 0;
    const bool had = old_value && (old_kind == nullptr || old_kind->stats[old_stats_[stat]]);
    return std::clamp(had ? *old_value : *start, after.stats[stat].min, after.stats[stat].max);
}

void RuleIdRemap::remap_stats(std::span<const double> old_values, const Kind* old_kind, const Kind* new_kind,
                              std::span<double> values) const {
    for (const StatId& old : old_stats_) {
        const StatId stat = old_stats_.id_of(old);
        values[raw(stat)] = remap_stat(stat, old == none<StatId> ? std::nullopt : std::optional(old_values[raw(old)]),
                                       old_kind, new_kind);
    }
}

void RuleIdRemap::remap_visible_stats(std::span<const float> old_values, KindId old_kind,
                                      std::span<float> values) const {
    for (size_t column = 0; column < after.visible_stats.size(); ++column) {
        const StatId stat = after.visible_stats[column];
        const int old_column = old_stats_[stat] == none<StatId> ? -1 : before.stats[old_stats_[stat]].visible_index;
        std::optional<double> seen;
        if (old_column >= 0) seen = old_values[static_cast<size_t>(old_column)];
        values[column] =
            static_cast<float>(remap_stat(stat, seen, &before.kinds[old_kind], &after.kinds[(*this)(old_kind)]));
    }
}

}  // namespace hearsay
