#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <thread>

#include "store/journal_writer.hpp"
#include "store/pruning.hpp"
#include "store/snapshot.hpp"

namespace hearsay::store {

/// Writes snapshots (checkpoints): encodes a SnapshotCopy, commits it part by part, marks it complete, then prunes.
class SnapshotWriter {
public:
    struct Progress {
        Tick tick = 0;  ///< Of the newest complete snapshot.
        uint64_t written = 0, failures = 0;
        uint64_t last_bytes = 0;
        double last_seconds = 0;
        std::string fault;  ///< Why the last one failed, or empty.
    };

    /// Keeps the references.
    SnapshotWriter(const Database& database, const JournalWriter& journal, const StoreOptions& options, Tick newest)
        : database_(database), journal_(journal), options_(options), progress_{newest} {}

    /// Writes on a low-priority background thread. Requires `!is_busy()`.
    void start(std::unique_ptr<SnapshotCopy> snapshot_copy, uint64_t first_batch);
    bool is_busy() const { return is_busy_; }

    /// Cancels the snapshot in progress and joins its thread.
    void abandon();

    /// Blocking, on the simulation's threads: for startup and shutdown. Requires `!is_busy()`. Throws StoreError.
    void write_now(Simulation& simulation, uint64_t first_batch);

    Progress progress() const;

private:
    using ForEach = std::function<void(size_t count, const std::function<void(size_t)>& work)>;

    void write(const SnapshotCopy& snapshot_copy, uint64_t first_batch, const ForEach& for_each,
               const std::stop_token& stop);
    void note_failure(const std::string& fault);

    const Database& database_;
    const JournalWriter& journal_;
    const StoreOptions& options_;
    mutable std::mutex mutex_;
    Progress progress_;
    std::atomic<bool> is_busy_ = false;
    std::jthread thread_;
};

}  // namespace hearsay::store
