#pragma once

#include "sim/simulation.hpp"

namespace hearsay::store {

/// The journal's checksum for desync detection. For a small world it is the state hash. That would stall a large
/// world's tick, so there it samples a few hundred bodies and minds, different ones each time.
uint64_t check_hash(const Simulation& simulation);

}  // namespace hearsay::store
