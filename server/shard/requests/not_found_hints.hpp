#pragma once

#include <string>

#include "sim/api/lookup.hpp"
#include "sim/simulation.hpp"

/// Words for a question that missed the agent whom it meant.
namespace hearsay::shard {

/// To follow a message, for what names no living entity: where its player is, some ids if it is a kind, the
/// nearest spawn name, or nothing.
std::string not_found_hint(const EntityQuery& query, const Simulation& simulation);

/// For what names a living entity that is no agent.
std::string has_no_mind(const std::string& written, EntityId entity, const Simulation& simulation);

}  // namespace hearsay::shard
