#include "sim/loading/reload_plan.hpp"

#include <algorithm>
#include <iterator>

#include "rules/mind_bytes.hpp"
#include "sim/loading/mind_limit.hpp"
#include "world/lifecycle.hpp"
#include "world/migration.hpp"

namespace hearsay {
namespace {

/// Adds up what the world would hold, and throws at the first kind or spawn that takes it over a limit.
class CapacityCheck {
public:
    CapacityCheck(const Rulebook& rules, const Limits& limits) : rules_(rules), limits_(limits) {}

    void add(const Kind& kind, uint64_t entities, uint64_t minds, const Location& where) {
        entities_ += entities;
        bytes_ += minds * mind_bytes_of(kind, rules_);
        if (entities_ > limits_.entities)
            throw InputError(where, "with those now living, the entities would be over the limit of " +
                                        std::to_string(limits_.entities) + "; --max-entities raises it");
        if (bytes_ > limits_.mind_bytes)
            throw InputError(where, "with those now living, the agents' memory slots would be over the limit of " +
                                        std::to_string(limits_.mind_bytes) + " bytes; --max-mind-bytes raises it");
    }

    /// Adds the props of that many smart objects, except the first `kept` of each, which already exist.
    void add_props(const Kind& object_kind, uint64_t object_count, size_t kept, const Location& where) {
        size_t props = 0;
        for (const Spot& spot : object_kind.spots)
            if (spot.prop != none<KindId> && ++props > kept)
                add(rules_.kinds[spot.prop], object_count, object_count, where);
    }

private:
    const Rulebook& rules_;
    const Limits& limits_;
    uint64_t entities_ = 0, bytes_ = 0;
};

/// Props whose kind is gone despawn.
size_t props_kept(const Kind& object_kind, const RuleIdRemap& remap) {
    return std::ranges::count_if(object_kind.spots, [&](const Spot& spot) { return remap(spot.prop) != none<KindId>; });
}

void count_entities(const World& world, const RuleIdRemap& remap, ReloadPlan& plan) {
    const Rulebook& rules = remap.after;
    CapacityCheck load(rules, plan.limits);
    std::map<std::string, uint64_t> ended;
    std::map<std::string, uint64_t> spawned;
    for (const auto [was, next, count, driven] : cohorts_of(world, remap)) {
        if (next == none<KindId>) {
            ended[remap.before.kinds[was].name] += count;
        } else {
            const Kind& kind = rules.kinds[next];
            load.add(kind, count, driven == no_slot ? count : 0, kind.where);
            load.add_props(kind, count, props_kept(remap.before.kinds[was], remap), kind.where);
        }
    }
    for (size_t index = 0; plan.spawns && index < plan.spawns->to_spawn.size(); ++index) {
        const uint32_t count = plan.spawns->to_spawn[index] + plan.spawns->still_owed[index];
        if (count == 0) continue;
        const Spawn& entry = rules.spawns[index];
        load.add(rules.kinds[entry.kind], count, count, entry.where);
        load.add_props(rules.kinds[entry.kind], count, 0, entry.where);
        if (plan.spawns->to_spawn[index] > 0) spawned[rules.kinds[entry.kind].name] += plan.spawns->to_spawn[index];
    }
    for (const auto& [kind, count] : ended) plan.changes.push_back("ended " + std::to_string(count) + " of " + kind);
    for (const auto& [kind, count] : spawned)
        plan.changes.push_back("spawned " + std::to_string(count) + " of " + kind);
}

}  // namespace

ReloadPlan plan_reload(const SimState& state, const PreparedReload::Parts& prepared) {
    ReloadPlan plan{.limits = settled_limits(prepared.next, &state.world), .changes = prepared.edits};
    if (!prepared.keeps_spawns || !state.world.owed_spawns.empty())
        plan.spawns = compare_spawns(state.world, *prepared.remap, prepared.successors);
    count_entities(state.world, *prepared.remap, plan);
    plan.affects_live_entities = !plan.changes.empty();
    std::ranges::copy(prepared.future_edits, std::back_inserter(plan.changes));
    return plan;
}

}  // namespace hearsay
