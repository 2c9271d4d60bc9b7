#include "sim/detail/far_rules.hpp"

#include "world/stat_rules.hpp"

namespace hearsay {

FarRules::FarRules(const Kind& kind, const Rulebook& rules) : always_polls(!kind.drift_rules.empty()) {
    const auto note = [&](const Expression& rule) {
        polls_while_drifting |= !rule.empty();
        always_polls |= !reads_only_stats(rule);
    };
    for (const Expression* rule : {&kind.dies_when, &kind.blocks, &kind.speed_rule}) note(*rule);
    for (const StatId stat : kind.bounded) {
        note(rules.stats[stat].min_rule);
        note(rules.stats[stat].max_rule);
    }
    for (const StatValue& drift : kind.drift) polls_while_drifting |= rules.stats[drift.stat].visible;
}

}  // namespace hearsay
