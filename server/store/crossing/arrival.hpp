#pragma once

#include <string>

#include "sim/state.hpp"

namespace hearsay::store {

/// Brings a serialized `saved::Traveller` into the world, all of it or none.
CommandResult admit(State& state, const std::string& traveller);

}  // namespace hearsay::store
