#pragma once

#include <memory>

#include "store/store_options.hpp"
#include "store/store_reader.hpp"

namespace hearsay::store {

/// StoreOptions::should_stop said so. The store is as it was.
class RecoveryStopped : public std::exception {};

/// What a recovery found that has to be written to the store, if the start goes ahead.
struct Repairs {
    std::map<int64_t, std::string> snapshot_damage;  ///< By id. Empty for one that has proved sound after all.
    std::vector<std::pair<std::string, int64_t>> damaged_records;  ///< By list and number.
    bool renews_history = false;                                   ///< Something was given up.
    uint64_t id_lease = 0;                                         ///< The least that it must be.

    void write(const Database& database) const;
};

struct Recovered {
    std::unique_ptr<Simulation> simulation;
    bool is_new = false;   ///< The store was empty, so the world has only just been made.
    bool is_exact = true;  ///< Otherwise what comes next cannot be replayed from any snapshot that there is.
    Tick snapshot_tick = 0;
    uint64_t next_batch = 1;
    double seconds = 0;
    WalCheck wal;
    Repairs repairs;
};

/// Why the world must not take these rules: what it would lose, unless the options allow that. Otherwise empty.
std::string refusal_to_drop(const SimState& state, const WorldAsset& next, const StoreOptions& options);

/// Restores the newest sound snapshot and runs the journal to its end, all under the rules that they were saved with.
/// It only reads the store. Throws InputError when the world cannot take the rules of `today`.
/// Throws StoreError, also when it is another zone, or when going on under `today` would lose what is saved and the
/// options do not allow that.
Recovered recover(const WorldAsset& today, const SimulationOptions& given, const StoreOptions& options);

}  // namespace hearsay::store
