#pragma once

#include "sim/state.hpp"

namespace hearsay {

/// Works out how fast each body may go on this tick, in a world where that varies or doors may stop it.
void set_speeds(State& state);

/// Between ticks: how fast a command::Step would take the body, as things stand. Clients predict with it.
float speed_of_next_step(const State& state, Slot slot);

/// One tick of the drifts and the bounds that are expressions. Reads and writes only that entity.
void vary_stats(State& state, Slot slot, ProblemReports& problem_reports);

}  // namespace hearsay
