#include "world/spawn_migration.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <tuple>

#include "world/lifecycle.hpp"

namespace hearsay {
namespace {

/// Entries have no ids, so old and new are matched by these keys, from the strictest to the loosest.
enum class MatchLevel : uint8_t { name, position_and_count, position, kind };

using MatchKey = std::tuple<KindId, std::string, std::array<float, 6>, uint32_t>;

/// `kind` is the entry's, under the new rules.
std::optional<MatchKey> match_key_of(const Spawn& spawn, KindId kind, const Rulebook& rules, MatchLevel match_level) {
    const bool named = spawn.name != none<SpawnNameId>;
    const Position at = spawn.placement.at.value_or(Position{-1, -1});
    const Aabb2 box = spawn.placement.area.value_or(Aabb2{at.flat(), at.flat()});
    const auto [low_m, high_m] = spawn.placement.heights.value_or(Placement::Heights{});
    const std::array position{box.low.x, box.low.y, box.high.x, box.high.y, low_m, high_m};
    if (match_level == MatchLevel::position_and_count) return MatchKey{kind, {}, position, spawn.count};
    if (match_level == MatchLevel::position) return MatchKey{kind, {}, position, 0};
    if (named != (match_level == MatchLevel::name)) return std::nullopt;
    return MatchKey{kind, named ? rules.spawn_names[spawn.name].name : std::string{}, {}, 0};
}

/// The entry that a living entity came from, or `no_spawn`.
uint32_t origin_of(const World& world, Slot slot) {
    const uint32_t origin = world.spawned_by[slot];
    return origin == no_spawn || world.scene.bodies[slot].id == invalid_entity ? no_spawn : origin & ~surplus_spawn;
}

/// Marks the newest entities of each entry with more `members` than its count. Slot order would favour one area.
void mark_surplus(World& world, const std::vector<Spawn>& entries, std::vector<uint32_t> members) {
    const auto is_overfull = [&](uint32_t entry) { return entry != no_spawn && members[entry] > entries[entry].count; };
    std::vector<std::pair<EntityId, Slot>> candidates;
    for (Slot slot = 0; slot < world.spawned_by.size(); ++slot)
        if (is_overfull(world.spawned_by[slot])) candidates.emplace_back(world.scene.bodies[slot].id, slot);
    std::ranges::sort(candidates, std::greater{});
    for (const auto& [id, slot] : candidates) {
        uint32_t& entry = world.spawned_by[slot];
        if (!is_overfull(entry)) continue;
        --members[entry];
        entry |= surplus_spawn;
    }
}

void migrate_names(World& world, const RuleIdRemap& remap, const SpawnChanges& changes) {
    Table<SpawnNameId, EntityId> named;
    named.rows.resize(remap.after.spawn_names.size());
    for (uint32_t index = 0; index < changes.successors.size(); ++index) {
        if (changes.successors[index] == no_spawn) continue;
        const SpawnNameId was = remap.before.spawns[index].name;
        const SpawnNameId name = remap.after.spawns[changes.successors[index]].name;
        if (was != none<SpawnNameId> && name != none<SpawnNameId>) named[name] = world.named[was];
    }
    for (Slot slot = 0; slot < world.spawned_by.size(); ++slot) {
        const uint32_t origin = world.spawned_by[slot];
        if (origin >= surplus_spawn) continue;
        const SpawnNameId name = remap.after.spawns[origin].name;
        if (name != none<SpawnNameId> && named[name] == invalid_entity) named[name] = world.scene.bodies[slot].id;
    }
    if (named.rows == world.named.rows) return;
    world.named.rows.assign(named.size(), invalid_entity);
    world.spawn_names.clear();
    for (const EntityId& id : named) world.set_name(named.id_of(id), id);
}

}  // namespace

std::vector<uint32_t> find_successors(const RuleIdRemap& remap) {
    const Rulebook& before = remap.before;
    const Rulebook& after = remap.after;
    std::vector<uint32_t> successors(before.spawns.size(), no_spawn);
    std::vector<bool> taken(after.spawns.size());
    for (const MatchLevel match_level :
         {MatchLevel::name, MatchLevel::position_and_count, MatchLevel::position, MatchLevel::kind}) {
        std::multimap<MatchKey, uint32_t> free;
        for (uint32_t index = 0; index < after.spawns.size(); ++index)
            if (const auto trait = match_key_of(after.spawns[index], after.spawns[index].kind, after, match_level);
                trait && !taken[index])
                free.emplace(*trait, index);
        for (uint32_t index = 0; index < before.spawns.size(); ++index) {
            const auto trait =
                match_key_of(before.spawns[index], remap(before.spawns[index].kind), before, match_level);
            if (!trait || successors[index] != no_spawn) continue;
            const auto first = free.lower_bound(*trait);
            if (first == free.end() || first->first != *trait) continue;
            successors[index] = first->second;
            taken[first->second] = true;
            free.erase(first);
        }
    }
    return successors;
}

bool keeps_every_entry(const RuleIdRemap& remap, const std::vector<uint32_t>& successors) {
    for (uint32_t index = 0; index < successors.size(); ++index)
        if (successors[index] != index) return false;
    return std::ranges::equal(remap.before.spawns, remap.after.spawns, [](const Spawn& old, const Spawn& entry) {
        return old.count == entry.count && old.respawn == entry.respawn && old.name == entry.name;
    });
}

SpawnChanges compare_spawns(const World& world, const RuleIdRemap& remap, std::vector<uint32_t> successors) {
    const std::vector<Spawn>& before = remap.before.spawns;
    const std::vector<Spawn>& after = remap.after.spawns;
    SpawnChanges changes{
        std::move(successors), {}, std::vector<uint32_t>(after.size()), std::vector<uint32_t>(after.size())};
    for (const Spawn& entry : after) changes.to_spawn.push_back(entry.count);

    std::vector<uint32_t> accounted_for(before.size());
    for (Slot slot = 0; slot < world.spawned_by.size(); ++slot)
        if (const uint32_t origin = origin_of(world, slot); origin != no_spawn) ++accounted_for[origin];
    for (const auto& [origin, owed] : world.owed_spawns) {
        if (const uint32_t next = changes.successors[origin]; next != no_spawn)
            changes.still_owed[next] =
                std::min(owed, after[next].count - std::min(after[next].count, accounted_for[origin]));
        accounted_for[origin] += owed;
    }
    for (const auto& [when, origin] : world.respawns) ++accounted_for[origin];
    for (uint32_t index = 0; index < before.size(); ++index) {
        const uint32_t next = changes.successors[index];
        if (next == no_spawn) continue;
        const uint32_t count = after[next].count;
        const uint32_t short_by = count - std::min(count, accounted_for[index]);
        changes.to_spawn[next] = std::min(short_by, count - std::min(count, before[index].count));
        if (before[index].respawn == forever && after[next].respawn != forever)
            changes.to_schedule[next] = short_by - changes.to_spawn[next];
    }
    return changes;
}

void migrate_spawns(World& world, const RuleIdRemap& remap, const SpawnChanges& changes) {
    const std::vector<Spawn>& entries = remap.after.spawns;
    std::vector<uint32_t> members(entries.size());
    for (Slot slot = 0; slot < world.spawned_by.size(); ++slot) {
        const uint32_t origin = origin_of(world, slot);
        const uint32_t next = world.spawned_by[slot] = origin == no_spawn ? no_spawn : changes.successors[origin];
        if (next != no_spawn) ++members[next];
    }
    mark_surplus(world, entries, members);
    world.owed_spawns.clear();
    for (uint32_t entry = 0; entry < entries.size(); ++entry) {
        members[entry] += changes.still_owed[entry];
        if (const uint32_t owed = changes.still_owed[entry] + changes.to_spawn[entry]; owed > 0)
            world.owed_spawns.emplace_hint(world.owed_spawns.end(), entry, owed);
    }
    const auto has_room = [&](uint32_t entry) { return ++members[entry] <= entries[entry].count; };
    for (const auto& [when, origin] : std::exchange(world.respawns, {})) {
        const uint32_t next = changes.successors[origin];
        if (next != no_spawn && entries[next].respawn != forever && has_room(next))
            world.respawns.emplace(when - remap.before.spawns[origin].respawn + entries[next].respawn, next);
    }
    for (uint32_t entry = 0; entry < entries.size(); ++entry)
        for (uint32_t i = 0; i < changes.to_schedule[entry]; ++i)
            world.respawns.emplace(world.now() + entries[entry].respawn, entry);
    migrate_names(world, remap, changes);
}

}  // namespace hearsay
