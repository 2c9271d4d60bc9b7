#pragma once

#include "replay/history.hpp"
#include "sim/api/lookup.hpp"

namespace hearsay::replay {

struct PastThink {
    Tick tick = 0;
    why::Explanation explanation;
    std::optional<Tick> ended_at;    ///< When the agent despawned, if that was by the requested tick.
    std::string divergence_warning;  ///< As ReplayCursor::divergence_warning.
};

/// The last think at or before tick `at` of the agent with that id or name. Throws HistoryError or AmbiguousQuery.
PastThink last_think(const History& history, const EntityQuery& entity, Tick at);

}  // namespace hearsay::replay
