#pragma once

#include <string>

#include "sim/api/lookup.hpp"
#include "sim/simulation.hpp"

/// Error text for lookups that found no agent.
namespace hearsay::shard {

/// A suffix for a "no such entity" message: where the player is, example ids if the text is a kind, the closest spawn
/// name, or nothing.
std::string not_found_hint(const EntityQuery& query, const Simulation& simulation);

/// The error message for a living entity that is not an agent.
std::string has_no_mind(const std::string& written, EntityId entity, const Simulation& simulation);

}  // namespace hearsay::shard
