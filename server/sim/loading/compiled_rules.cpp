#include "sim/loading/compiled_rules.hpp"

#include <algorithm>

#include "actions/conditions.hpp"
#include "core/math/precision.hpp"

namespace hearsay {
namespace {

std::vector<Drift> drifts_of(const Kind& kind, const Rulebook& rules) {
    std::vector<Drift> drifts;
    for (const auto& [stat, per_second] : kind.drift)
        if (kind.stats[stat])
            drifts.push_back({stat, per_second / rules.tick_rate, std::max(rules.stats[stat].min, -largest_stat),
                              std::min(rules.stats[stat].max, largest_stat)});
    return drifts;
}

}  // namespace

CompiledRules::CompiledRules(const Rulebook& rules)
    : scoring(rules), varying_conditions(actions_with_varying_conditions(rules)) {
    for (const Kind& kind : rules.kinds) {
        const FarRules of_kind(kind, rules);
        far_rules.add(of_kind);
        const bool has_rules = kind.stats_vary || !kind.dies_when.empty() || !kind.blocks.empty();
        stat_updates.add({drifts_of(kind, rules), has_rules, of_kind.always_polls});
        think_intervals.add({kind.think_rate, rules.tick_rate});
    }
    for (const Option& option : rules.options)
        if (option.sight && option.sight->range_m) option_view_ranges_m.insert(*option.sight->range_m);
}

}  // namespace hearsay
