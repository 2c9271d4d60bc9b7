#include "rules/population.hpp"

#include <algorithm>

#include "rules/checks/checks.hpp"
#include "rules/mind_bytes.hpp"

namespace hearsay {

std::optional<Diagnostic> population_excess(const Rulebook& rules, const Limits& limits) {
    const uint64_t max_entities = std::min<uint64_t>(limits.entities, no_slot - 1);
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

        if (entities > max_entities)
            return Diagnostic{spawn.where, "with this spawn the number of entities is " +
                                               loading::over_limit(max_entities, "--max-entities")};
        if (bytes > static_cast<double>(limits.mind_bytes))
            return Diagnostic{spawn.where, "with this spawn the agents' memory slots come to " +
                                               std::to_string(static_cast<uint64_t>(std::min(bytes, 1e19))) +
                                               " bytes, " + loading::over_limit(limits.mind_bytes, "--max-mind-bytes")};
    }
    return std::nullopt;
}

void loading::check_population(RulesBuilder& builder) {
    Limits limits = builder.limits;
    // Only the simulation knows the saved world's limit, so it makes this check.
    if (limits.keeps_saved_mind_limit) limits.mind_bytes = UINT64_MAX;
    if (const auto excess = population_excess(builder.rules, limits))
        builder.sink.error(excess->where, excess->message);
}

}  // namespace hearsay
