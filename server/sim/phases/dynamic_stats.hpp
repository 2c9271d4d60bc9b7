#pragma once

#include "sim/sim_state.hpp"

namespace hearsay {

/// Computes each body's max speed for this tick, in a world where that varies or doors may stop it.
void set_speeds(SimState& state);

/// Between ticks: the speed that a command::Step would have now. Clients use it for prediction.
float speed_of_next_step(const SimState& state, Slot slot);

/// One tick of the drifts and the bounds that are expressions. Reads and writes only that entity.
void update_dynamic_stats(SimState& state, Slot slot, ProblemReports& problem_reports);

}  // namespace hearsay
