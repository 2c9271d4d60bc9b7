#include "model/rule_id_remap.hpp"

namespace hearsay {
namespace {

StateRemap::Source source_of_reload(const Rulebook& old_rules) {
    StateRemap::Source source;
    for (const Concept& rule : old_rules.concepts) source.halvings_per_tick.push_back(rule.halvings_per_tick);
    return source;
}

}  // namespace

RuleIdRemap::RuleIdRemap(const Rulebook& old_rules, const Rulebook& new_rules)
    : StateRemap(rule_names_of(old_rules), new_rules, source_of_reload(old_rules)), before(old_rules) {
    old_stats_.rows.assign(after.stats.size(), none<StatId>);
    for (const Stat& row : before.stats)
        if (const StatId old = before.stats.id_of(row); (*this)(old) != none<StatId>) old_stats_[(*this)(old)] = old;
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
