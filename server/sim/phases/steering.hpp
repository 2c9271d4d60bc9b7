#pragma once

#include "sim/sim_state.hpp"

namespace hearsay {

/// Casts the rays of `scratch.steering_agents`, and puts each one's steering output in its move state.
/// It writes nothing else in the world.
void steer(SimState& state, WorkerScratch& scratch);

}  // namespace hearsay
