#pragma once

#include <string>

#include "sim/sim_state.hpp"

namespace hearsay::store {

/// The receiving side of zone hand-off: imports a serialized `saved::EntityTransfer`, all or nothing.
CommandResult import_transfer(SimState& state, const std::string& transfer);

}  // namespace hearsay::store
