#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/loading/prepared_reload_parts.hpp"
#include "sim/sim_state.hpp"
#include "world/spawn_migration.hpp"

namespace hearsay {

/// What a hot reload will change, computed and validated before any of it is applied.
struct ReloadPlan {
    std::optional<SpawnChanges> spawns;  ///< Empty when the entries and what they owe stay as they are.
    Limits limits;
    std::vector<std::string> changes;    ///< In words. Empty when the new files say the same as the old.
    bool affects_live_entities = false;  ///< False when the changes are all to later spawns and script lines.
};

/// Changes nothing. Throws InputError when the running world cannot take the new files.
ReloadPlan plan_reload(const SimState& state, const PreparedReload::Parts& prepared);

}  // namespace hearsay
