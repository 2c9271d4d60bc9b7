#pragma once

#include <string>

#include "sim/sim_state.hpp"

namespace hearsay {

/// What a reload would permanently discard, such as "end 2 of well; cut the stat 'gold' of 1 player". Empty if it would
/// despawn no entity, discard no stat or memory of a living entity, and cut no stat of a player.
std::string describe_losses(const SimState& state, const PreparedReload& reload);

}  // namespace hearsay
