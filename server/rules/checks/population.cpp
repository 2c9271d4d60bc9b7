#include <algorithm>

#include "rules/checks/checks.hpp"

namespace hearsay::loading {
namespace {

/// With every slot filled. A double, as the product of several counts could overflow a whole number.
double mind_bytes(const Kind& kind, const Rulebook& rules) {
    if (!kind.is_agent) return 0;
    const double sighting_bytes = 40 + 4 * static_cast<double>(rules.visible_stats.size());
    return 64.0 * kind.association_slots + sighting_bytes * kind.sighting_slots;
}

}  // namespace

void check_population(Draft& draft) {
    const Rulebook& rules = draft.rules;
    const uint64_t most_entities = std::min<uint64_t>(draft.limits.entities, no_slot - 1);
    uint64_t entities = 0;
    double bytes = 0;
    for (const Spawn& spawn : rules.spawns) {
        if (spawn.kind == none<KindId>) continue;
        const auto count_in = [&](const Kind& kind) {
            entities += spawn.count;
            bytes += spawn.count * mind_bytes(kind, rules);
        };
        count_in(rules.kinds[spawn.kind]);
        for (const Spot& spot : rules.kinds[spawn.kind].spots)
            if (spot.prop != none<KindId>) count_in(rules.kinds[spot.prop]);

        if (entities > most_entities) {
            draft.findings.error(spawn.where, "with this spawn the number of entities is " +
                                                  over_limit(most_entities, "--max-entities"));
            return;
        }
        if (bytes > static_cast<double>(draft.limits.mind_bytes)) {
            draft.findings.error(spawn.where, "with this spawn the agents' memory slots come to " +
                                                  std::to_string(static_cast<uint64_t>(std::min(bytes, 1e19))) +
                                                  " bytes, " + over_limit(draft.limits.mind_bytes, "--max-mind-bytes"));
            return;
        }
    }
}

}  // namespace hearsay::loading
