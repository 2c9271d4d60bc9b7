#pragma once

#include <string>
#include <vector>

#include "sim/simulation.hpp"

/// Keeping a copy of a world comparable with the original while it runs under other rules.
namespace hearsay {

/// Simulation::reload for a copy of `twin`, but agents keep their think schedule and their paths. A plain reload makes
/// all of them think and plan at once, which would hide the first decision that the new rules change.
std::vector<std::string> reload_as_fork(Simulation& simulation, const Simulation& twin, WorldAsset rules);

/// Makes sure that later entities get ids above `id`.
void skip_ids_to(Simulation& simulation, EntityId id);

}  // namespace hearsay
