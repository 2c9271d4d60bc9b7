#pragma once

#include <vector>

#include "mind/testimony.hpp"
#include "sim/sim_state.hpp"

namespace hearsay {

/// What is said in each of the tick's tellings. Those to an avatar or a puppet also become the scene's statements.
std::vector<Testimony> take_testimonies(SimState& state);

/// As it appears to the listener, which is nobody if it is hidden.
EntityRef teller_to(const SimState& state, Slot listener, const TickEvents::Telling& telling);

/// Drops the minds of those who despawned on this tick. With `keeps_tellers`, not of those who have yet to be heard.
void drop_despawned_minds(SimState& state, bool keeps_tellers);

}  // namespace hearsay
