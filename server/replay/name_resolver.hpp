#pragma once

#include <map>
#include <string>
#include <vector>

#include "replay/history.hpp"
#include "sim/api/lookup.hpp"

namespace hearsay::replay {

/// Throws HistoryError unless that could have stood for somebody by now.
void check_is_known(const EntityQuery& query, const Simulation& simulation);

/// Says who entities are, also just after they have ended, when the world no longer can.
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
