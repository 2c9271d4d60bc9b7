#pragma once

#include <string>

#include "sim/sim_state.hpp"

namespace hearsay::store {

/// Brings a serialized `saved::Traveller` into the world, all of it or none.
CommandResult admit(SimState& state, const std::string& traveller);

}  // namespace hearsay::store
