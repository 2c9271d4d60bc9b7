#pragma once

#include <functional>
#include <stdexcept>
#include <string>

#include "store/store_reader.hpp"

namespace hearsay::replay {

using Span = store::StoreReader::Span;

/// The history cannot answer the question. The message is for whoever asked it.
class HistoryError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A store's past, and how to run it. Nothing here or in this module writes to the store.
class History {
public:
    /// Throws store::StoreError.
    History(const std::string& folder, int threads);

    const store::StoreReader& reader() const { return reader_; }

    /// What was kept when it was opened.
    Span kept() const { return kept_; }

    /// Why the history ends before what was recorded, or empty.
    const std::string& lost_end() const { return lost_end_; }

    // Those of the newest snapshot.
    const std::string& world_path() const { return asset_.path; }
    const Rulebook& rules() const { return *asset_.rules; }

    struct Restored {
        store::SnapshotInfo snapshot;
        std::unique_ptr<Simulation> simulation;
    };

    /// From the latest snapshot that is no later than `tick`, and sound. Throws store::StoreError.
    Restored restore_for(Tick tick) const;

    /// Throws store::CorruptionError, naming it.
    std::unique_ptr<Simulation> restore(const store::SnapshotInfo& snapshot) const;

    /// Called with the count of ticks after each that is run again.
    std::function<void(Tick)> on_tick = [](Tick) {};

private:
    store::StoreReader reader_;
    std::shared_ptr<const Runtime> runtime_;  ///< Shared by all the worlds that it restores.
    std::string lost_end_;
    Span kept_;
    WorldAsset asset_;
};

}  // namespace hearsay::replay
