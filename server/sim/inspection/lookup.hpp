#pragma once

#include "sim/api/lookup.hpp"

namespace hearsay {

/// Whether this world, or another zone, may have given out the id.
bool may_have_existed(EntityId id, const SimState& state);

}  // namespace hearsay
