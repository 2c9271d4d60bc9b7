#pragma once

#include <functional>
#include <stdexcept>
#include <string>

#include "store/store_reader.hpp"

namespace hearsay::replay {

using Span = store::StoreReader::Span;

/// A query that the history cannot answer. The message is for the user.
class HistoryError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A store's recorded history, opened for deterministic replay. Nothing in this module writes to the store.
class History {
public:
    /// Throws store::StoreError.
    History(const std::string& folder, int threads);

    const store::StoreReader& reader() const { return reader_; }

    /// The span of ticks that the store held when it was opened.
    Span kept() const { return kept_; }

    /// Why the history ends before what was recorded, or empty.
    const std::string& lost_end() const { return lost_end_; }

    // From the newest snapshot.
    const std::string& world_path() const { return asset_.path; }
    const Rulebook& rules() const { return *asset_.rules; }

    struct Restored {
        store::SnapshotInfo snapshot;
        std::unique_ptr<Simulation> simulation;
    };

    /// Restores the latest undamaged snapshot at or before `tick`. Throws store::StoreError.
    Restored restore_for(Tick tick) const;

    /// Throws a store::CorruptionError that names the snapshot.
    std::unique_ptr<Simulation> restore(const store::SnapshotInfo& snapshot) const;

    /// Progress callback: called with the tick count after each replayed tick.
    std::function<void(Tick)> on_tick = [](Tick) {};

private:
    store::StoreReader reader_;
    std::shared_ptr<const Runtime> runtime_;  ///< Shared by all the worlds that it restores.
    std::string lost_end_;
    Span kept_;
    WorldAsset asset_;
};

}  // namespace hearsay::replay
