#pragma once

#include "sim/simulation.hpp"

namespace hearsay::store {

/// What the journal is checked by. For a small world it is the state hash. That would stall the tick of a large one,
/// so there it covers a few hundred bodies and minds, others each time.
uint64_t check_hash(const Simulation& simulation);

}  // namespace hearsay::store
