#pragma once

#include "sim/sim_state.hpp"

namespace hearsay {

/// Casts the rays of agents who have just thought and are steering, and puts each one's steering output in its move.
/// Writes only to their trips, and empties the list.
void steer(SimState& state, std::vector<Slot>& agents);

}  // namespace hearsay
