#pragma once

#include <string>

#include "sim/sim_state.hpp"

namespace hearsay {

/// What a reload would take from the world for good, such as "end 2 of well; cut the stat 'gold' of 1 player".
/// Empty if it would end no entity, discard no stat or memory of the living, and cut no stat of a player.
std::string describe_losses(const SimState& state, const WorldAsset& next);

}  // namespace hearsay
