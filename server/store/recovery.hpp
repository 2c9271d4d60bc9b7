#pragma once

#include <memory>

#include "store/store_options.hpp"
#include "store/store_reader.hpp"

namespace hearsay::store {

/// Thrown when StoreOptions::should_stop interrupts a recovery. The store is unchanged.
class RecoveryStopped : public std::exception {};

/// Writes that a recovery defers until the start is sure to go ahead.
struct Repairs {
    std::map<int64_t, std::string> snapshot_damage;  ///< By id. Empty text clears an earlier damage record.
    std::vector<std::pair<std::string, int64_t>> damaged_records;  ///< By list and number.
    bool renews_history = false;                                   ///< Some data was lost.
    uint64_t id_lease = 0;                                         ///< A lower bound for the id lease.

    void write(const Database& database) const;
};

struct Recovered {
    std::unique_ptr<Simulation> simulation;
    bool is_new = false;   ///< The store was empty, so the world was just created.
    bool is_exact = true;  ///< If false, later ticks cannot be replayed from any existing snapshot.
    Tick snapshot_tick = 0;
    uint64_t next_batch = 1;
    double seconds = 0;
    WalCheck wal;
    Repairs repairs;
};

/// An error message if these rules would discard saved state and the options do not allow that. Otherwise empty.
std::string refusal_to_drop(const SimState& state, const PreparedReload& reload, const StoreOptions& options);

/// Crash recovery: restores the newest undamaged snapshot and replays the journal to its end, under the saved rules. It
/// only reads the store.
/// Throws InputError if the rules of `today` cannot be loaded into the world. Throws StoreError, also if the store is
/// another zone's, or if `today` would discard saved state and the options do not allow that.
Recovered recover(const WorldAsset& current_asset, const SimulationOptions& given, const StoreOptions& options);

}  // namespace hearsay::store
