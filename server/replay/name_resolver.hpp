#pragma once

#include <map>
#include <string>
#include <vector>

#include "replay/history.hpp"
#include "sim/api/lookup.hpp"

namespace hearsay::replay {

/// Throws HistoryError unless some entity can have had that id or name by now.
void check_is_known(const EntityQuery& query, const Simulation& simulation);

/// Resolves ids to kinds and names, including entities that have just despawned.
class NameResolver {
public:
    /// Call it before each tick's inputs.
    void note_names(const Simulation& simulation);

    why::Who who(EntityId id, KindId kind, const Simulation& simulation) const;
    why::Who who(EntityId id, const Simulation& simulation) const;

private:
    std::map<EntityId, std::string> names_;
};

}  // namespace hearsay::replay
