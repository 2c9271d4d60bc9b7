#pragma once

#include <memory>

#include "store/archive.hpp"
#include "store/store_options.hpp"

namespace hearsay::store {

/// StoreOptions::should_stop said so. The store is as it was.
class RecoveryStopped : public std::exception {};

struct Recovered {
    std::unique_ptr<Simulation> simulation;
    bool is_new = false;   ///< The store was empty, so the world has only just been made.
    bool is_exact = true;  ///< Otherwise what comes next cannot be replayed from any snapshot that there is.
    Tick snapshot_tick = 0;
    uint64_t next_batch = 1;
    double seconds = 0;
};

/// Restores the newest sound snapshot and runs the journal to its end, all under the rules that they were saved with.
/// Throws StoreError, also when it is another zone, or when going on under `today` would end entities and the options
/// do not allow that. Renews the history if the options let it give up anything.
Recovered recover(const Database& database, const Blueprint& today, const SimulationOptions& given,
                  const StoreOptions& options);

}  // namespace hearsay::store
