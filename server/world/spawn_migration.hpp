#pragma once

#include <vector>

#include "model/rule_id_remap.hpp"
#include "world/world.hpp"

namespace hearsay {

/// What a change of rules does to the entries of `spawn`. Computing it changes nothing.
struct SpawnChanges {
    std::vector<uint32_t> successors;   ///< For each old entry, the new one that it has become, or `no_spawn`.
    std::vector<uint32_t> to_spawn;     ///< For each new entry, how many more are to spawn.
    std::vector<uint32_t> still_owed;   ///< And how many that an earlier reload added.
    std::vector<uint32_t> to_schedule;  ///< And how many that had despawned permanently will now respawn.
};

/// The `successors`, which follow from the rules alone.
std::vector<uint32_t> find_successors(const RuleIdRemap& remap);

/// Whether each entry keeps its index, count, delay and name, so that there is nothing to compare or migrate.
bool keeps_every_entry(const RuleIdRemap& remap, const std::vector<uint32_t>& successors);

SpawnChanges compare_spawns(const World& world, const RuleIdRemap& remap, std::vector<uint32_t> successors);

/// Migrates each entity's spawn entry, the spawn names, the scheduled respawns and the owed spawns.
void migrate_spawns(World& world, const RuleIdRemap& remap, const SpawnChanges& changes);

}  // namespace hearsay
