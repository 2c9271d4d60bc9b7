#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "core/ids.hpp"
#include "store/database.hpp"
#include "store/store_options.hpp"

namespace hearsay::store {

using Clock = std::chrono::steady_clock;

/// Puts a record in a list or, without `bytes`, deletes the list's records before `number`.
struct RecordChange {
    std::string list;
    uint64_t number = 0;
    std::optional<std::string> bytes;
};

/// A journal batch and the record changes that commit atomically with it.
struct CommitBatch {
    uint64_t batch = 0;
    Tick tick = 0;
    int64_t wall_ms = 0;
    uint64_t id_lease = 0;
    std::function<std::string()> encode_entries;  ///< Gives a `saved::Batch`. The writer's thread calls it.
    uint64_t entry_bytes = 0;                     ///< About how long that is.
    std::vector<RecordChange> records;
    Clock::time_point sent_at = Clock::now();
};

/// The write-ahead journal's writer thread: commits batches in order (group commit), and retries after a failure.
class JournalWriter {
public:
    struct Progress {
        uint64_t batch = 0;  ///< The last durable batch, with its tick and id lease.
        Tick tick = 0;
        uint64_t id_lease = 0;
        uint64_t unsaved_bytes = 0;
        double unsaved_s = 0;  ///< Age of the oldest uncommitted batch.
        uint64_t commits = 0, failures = 0;
        double commit_seconds = 0;
        bool is_failing = false;  ///< The last commit failed.
        std::string fault;        ///< Why nothing can be made durable now (a failure or a stall), or empty.
    };

    /// Keeps the references.
    JournalWriter(const Database& database, const StoreOptions& options, Progress start);

    void send(CommitBatch commit_batch);
    Progress progress() const;

    /// Returns whether the batch was durable by the deadline.
    bool wait_for(uint64_t batch, Clock::time_point deadline) const;

private:
    void work(const std::stop_token& stop);
    void write(const std::vector<const CommitBatch*>& due) const;
    void note_result(size_t count, const std::string& fault, double seconds);

    const Database& database_;
    const StoreOptions& options_;
    mutable std::mutex mutex_;
    mutable std::condition_variable_any changed_;
    std::deque<CommitBatch> waiting_;
    Progress progress_;
    std::jthread thread_;
};

}  // namespace hearsay::store
