#pragma once

#include "sim/sim_state.hpp"

namespace hearsay {

/// Ends the actions whose `if` has turned false. Also computes each body's max speed for this tick, in a world where
/// that varies or doors may stop it. It is a pass before the moves, since a condition may read others' positions.
void prepare_moves(SimState& state);

/// Between ticks: the speed that a command::Step would have now. Clients use it for prediction.
float speed_of_next_step(const SimState& state, Slot slot);

}  // namespace hearsay
