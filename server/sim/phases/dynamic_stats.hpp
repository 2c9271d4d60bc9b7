#pragma once

#include "sim/sim_state.hpp"

namespace hearsay {

/// Computes each body's max speed for this tick, in a world where that varies or doors may stop it.
void set_speeds(SimState& state);

/// Between ticks: the speed that a command::Step would have now. Clients use it for prediction.
float speed_of_next_step(const SimState& state, Slot slot);

}  // namespace hearsay
