#include <algorithm>

#include "rules/checks/checks.hpp"
#include "rules/mind_bytes.hpp"

namespace hearsay::loading {

void check_population(Draft& draft) {
    const Rulebook& rules = draft.rules;
    const uint64_t most_entities = std::min<uint64_t>(draft.limits.entities, no_slot - 1);
    uint64_t entities = 0;
    double bytes = 0;
    for (const Spawn& spawn : rules.spawns) {
        if (spawn.kind == none<KindId>) continue;
        const auto count_in = [&](const Kind& kind) {
            entities += spawn.count;
            bytes += spawn.count * static_cast<double>(mind_bytes_of(kind, rules));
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
