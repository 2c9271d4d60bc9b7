#include "sim/loading/reload_plan.hpp"

#include <algorithm>
#include <iterator>

#include "rules/mind_bytes.hpp"
#include "sim/loading/mind_limit.hpp"
#include "space/mesh/mesh_terrain.hpp"
#include "world/lifecycle.hpp"
#include "world/migration.hpp"

namespace hearsay {
namespace {

bool is_same_ground(const Terrain& a, const Terrain& b) {
    if (a.mesh() != nullptr) return a.mesh()->digest() == b.mesh()->digest();
    return a.width() == b.width() && a.tile_size_m() == b.tile_size_m() && std::ranges::equal(a.tiles(), b.tiles());
}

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

void count_entities(const World& world, const WorldAsset& next, const RuleIdRemap& remap, ReloadPlan& plan) {
    CapacityCheck load(*next.rules, plan.limits);
    std::map<std::string, uint64_t> ended;
    std::map<std::string, uint64_t> spawned;
    for (Slot slot = 0; slot < world.entity_flags.size(); ++slot) {
        if (world.scene.bodies[slot].id == invalid_entity) continue;
        if (const KindId id = next_kind(world, slot, remap); id == none<KindId>) {
            ++ended[world.kind_at(slot).name];
        } else {
            const Kind& kind = next.rules->kinds[id];
            load.add(kind, 1, world.entity_flags[slot].controller == Controller::itself ? 1 : 0, kind.where);
            load.add_props(kind, 1, props_kept(world.kind_at(slot), remap), kind.where);
        }
    }
    for (size_t index = 0; index < plan.spawns.to_spawn.size(); ++index) {
        const Spawn& entry = next.rules->spawns[index];
        const uint32_t count = plan.spawns.to_spawn[index];
        if (count == 0) continue;
        load.add(next.rules->kinds[entry.kind], count, count, entry.where);
        load.add_props(next.rules->kinds[entry.kind], count, 0, entry.where);
        spawned[next.rules->kinds[entry.kind].name] += count;
    }
    for (const auto& [kind, count] : ended) plan.changes.push_back("ended " + std::to_string(count) + " of " + kind);
    for (const auto& [kind, count] : spawned)
        plan.changes.push_back("spawned " + std::to_string(count) + " of " + kind);
}

/// Merges the "removed" and "added" lines of a renamed row into one.
template <class Id, class Row>
void note_renames(const std::string& what, Table<Id, Row> Rulebook::* table, const RuleIdRemap& remap,
                  std::vector<std::string>& changes) {
    for (const Row& old : remap.before.*table) {
        const Id id = remap((remap.before.*table).id_of(old));
        if (id == none<Id> || (remap.after.*table)[id].name == old.name) continue;
        const std::string& name = (remap.after.*table)[id].name;
        std::erase(changes, "removed " + what + old.name);
        std::ranges::replace(changes, "added " + what + name, "renamed " + what + old.name + " to " + name);
    }
}

}  // namespace

ReloadPlan plan_reload(const SimState& state, const WorldAsset& next, const RuleIdRemap& remap) {
    if (next.rules->tick_rate != state.rules().tick_rate)
        throw InputError({.file = next.path}, "tick_rate cannot change from " +
                                                  std::to_string(state.rules().tick_rate) + " to " +
                                                  std::to_string(next.rules->tick_rate) +
                                                  " in a world that has begun; put it back, or start a new world");
    if (next.rules->metric.has_heights != state.rules().metric.has_heights)
        throw InputError(next.rules->map.where,
                         "the map cannot change between tiles and a 3D level in a world that has begun; put it back, "
                         "or start a new world");
    ReloadPlan plan{.spawns = compare_spawns(state.world, remap),
                    .limits = settled_limits(next, &state.world),
                    .new_map = !is_same_ground(state.asset.level->terrain, next.level->terrain),
                    .changes = list_edits(*state.asset.digests, *next.digests)};
    note_renames("stat ", &Rulebook::stats, remap, plan.changes);
    note_renames("concept ", &Rulebook::concepts, remap, plan.changes);
    note_renames("kind ", &Rulebook::kinds, remap, plan.changes);
    if (plan.new_map) plan.changes.emplace_back("changed map");
    count_entities(state.world, next, remap, plan);
    plan.affects_live_entities = !plan.changes.empty();
    std::ranges::move(list_edits(*state.asset.future_digests, *next.future_digests), std::back_inserter(plan.changes));
    return plan;
}

}  // namespace hearsay
