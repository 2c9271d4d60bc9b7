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
    : StateRemap(rule_names_of(old_rules), new_rules, source_of_reload(old_rules)),
      before(old_rules),
      keeps_ids(keeps_every<KindId>() && keeps_every<StatId>() && keeps_every<ConceptId>() && keeps_every<ActionId>() &&
                keeps_every<OptionId>() && keeps_every<TaskId>() && keeps_every<LabelId>() &&
                keeps_every<SpawnNameId>()) {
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

std::vector<StatMove> RuleIdRemap::stat_moves(const Kind& old_kind, const Kind& new_kind, bool is_belief) const {
    std::vector<StatMove> moves;
    for (const Stat& stat : after.stats) {
        const StatId to = after.stats.id_of(stat);
        if (!new_kind.stats[to] || (is_belief && stat.visible_index < 0)) continue;
        const StatId from = old_stats_[to];
        if (from != none<StatId> && old_kind.stats[from] && (!is_belief || before.stats[from].visible_index >= 0)) {
            moves.push_back({from, to, stat.min, stat.max});
        } else {
            const double start = remap_stat(to, std::nullopt, &old_kind, &new_kind);
            moves.push_back({none<StatId>, to, start, start});
        }
    }
    return moves;
}

}  // namespace hearsay
