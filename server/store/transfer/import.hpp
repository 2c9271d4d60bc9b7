#pragma once

#include <string>

#include "sim/sim_state.hpp"

namespace hearsay::store {

/// Brings a serialized `saved::EntityTransfer` into the world, all of it or none.
CommandResult import_transfer(SimState& state, const std::string& transfer);

}  // namespace hearsay::store
