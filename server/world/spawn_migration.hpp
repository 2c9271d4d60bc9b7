#pragma once

#include <vector>

#include "model/rule_id_remap.hpp"
#include "world/world.hpp"

namespace hearsay {

/// What a change of rules does to the entries of `spawn`. Computing it changes nothing.
struct SpawnChanges {
    std::vector<uint32_t> successors;   ///< For each old entry, the new one that it has become, or `no_spawn`.
    std::vector<uint32_t> to_spawn;     ///< For each new entry, how many are to spawn at once.
    std::vector<uint32_t> to_schedule;  ///< And how many that had despawned permanently will now respawn.
};

SpawnChanges compare_spawns(const World& world, const RuleIdRemap& remap);

/// Migrates each entity's spawn entry, the spawn names and the scheduled respawns.
void migrate_spawns(World& world, const RuleIdRemap& remap, const SpawnChanges& changes);

}  // namespace hearsay
