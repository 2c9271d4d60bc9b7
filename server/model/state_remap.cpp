#include "model/state_remap.hpp"

#include <map>

namespace hearsay {
namespace {

template <class Id, class Row>
Table<Id, Id> match_names(const std::vector<std::string>& names, const Table<Id, Row>& table, const Rulebook& rules) {
    std::map<std::string, Id> ids;
    for (const Row& row : table) ids.emplace(full_name(row, rules), table.id_of(row));
    if constexpr (requires(Row row) { row.was; }) {
        for (const Row& row : table)
            if (!row.was.empty() && std::ranges::find(names, row.name) == names.end())
                ids.emplace(row.was, table.id_of(row));
    }
    Table<Id, Id> matches;
    for (const std::string& name : names) {
        const auto found = ids.find(name);
        matches.add(found == ids.end() ? none<Id> : found->second);
    }
    return matches;
}

}  // namespace

std::string full_name(const Option& option, const Rulebook& rules) {
    return rules.behaviors[option.owner].name + "." + option.name;
}

RuleNames rule_names_of(const Rulebook& rules) {
    const auto list = [&](const auto& table) {
        std::vector<std::string> names;
        names.reserve(table.size());
        for (const auto& row : table) names.push_back(full_name(row, rules));
        return names;
    };
    return {list(rules.kinds),   list(rules.stats), list(rules.concepts), list(rules.actions),
            list(rules.options), list(rules.tasks), list(rules.labels),   list(rules.spawn_names)};
}

StateRemap::StateRemap(const RuleNames& old_names, const Rulebook& new_rules, Source source)
    : after(new_rules),
      source_(std::move(source)),
      old_tick_rate_(source_.tick_rate.value_or(after.tick_rate)),
      maps_(match_names(old_names.kinds, after.kinds, after), match_names(old_names.stats, after.stats, after),
            match_names(old_names.concepts, after.concepts, after),
            match_names(old_names.actions, after.actions, after), match_names(old_names.options, after.options, after),
            match_names(old_names.tasks, after.tasks, after), match_names(old_names.labels, after.labels, after),
            match_names(old_names.spawn_names, after.spawn_names, after)) {}

ActionId StateRemap::action_or_idle(ActionId action) const {
    const ActionId renamed = (*this)(action);
    return renamed == none<ActionId> ? builtin::idle : renamed;
}

float StateRemap::old_halvings_per_tick(ConceptId old) const {
    if (source_.halvings_per_tick.empty()) return after.concepts[(*this)(old)].halvings_per_tick;
    return source_.halvings_per_tick[raw(old)];
}

}  // namespace hearsay
