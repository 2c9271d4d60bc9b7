#pragma once

#include <string>
#include <vector>

#include "sim/sim_state.hpp"

namespace hearsay {

// The parts of an explanation that the world knows and the mind does not, in words.

/// What affects the entity besides its own choice: its relations, speed, route, and what it waits for.
std::vector<std::string> describe_context(const Simulation& simulation, Slot slot);

/// The task that the entity holds, where, and how far along. Empty when it holds none.
std::string describe_task(const Simulation& simulation, Slot slot);

/// As `format_who`, with the name that the entity goes by.
std::string format_entity(const Simulation& simulation, EntityRef entity_ref);

}  // namespace hearsay
