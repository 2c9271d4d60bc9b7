#pragma once

#include "sim/sim_state.hpp"

namespace hearsay {

/// The slots that join the path queue on the next tick, whichever threads they asked on.
std::vector<Slot> sorted_path_requests(const SimState& state);

/// Covers all that is saved of the entity in that slot, with its mind. It is 0 for a free slot.
uint64_t entity_hash(const SimState& state, Slot slot);

/// Covers all that a snapshot holds, and nothing that a restart may change.
uint64_t whole_state_hash(const SimState& state);

}  // namespace hearsay
