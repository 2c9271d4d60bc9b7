// Adds to an explanation what the mind itself cannot know: names, the truth, and where a rumour came from.
#pragma once

#include <vector>

#include "sim/sim_state.hpp"

namespace hearsay {

void annotate(const Simulation& simulation, why::Explanation& explanation);
void annotate(const Simulation& simulation, EntityId agent, std::vector<why::Memory>& memories,
              std::vector<why::Belief>& beliefs);

/// Gives it its name, a kind if it has none, and for an alias, who wears that.
void annotate(const Simulation& simulation, why::Who& who);

}  // namespace hearsay
