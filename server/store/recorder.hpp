#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "store/recovery.hpp"
#include "store/snapshot_writer.hpp"
#include "store/transfer/transfer.hpp"
#include "store/writable_store.hpp"

namespace hearsay::store {

struct StoreMetrics {
    JournalWriter::Progress journal;
    SnapshotWriter::Progress snapshots;
    bool is_taking_snapshot = false;
    uint64_t bytes_on_disk = 0;
    double recovery_seconds = 0;
};

/// Persistence for a running simulation: a write-ahead journal of its inputs, plus periodic snapshots.
/// Call it from one thread. It blocks only where noted.
///
/// Changes go into the open batch. Batches are numbered, and become durable atomically and in order. Output that must
/// not be seen before it is saved is tagged with `promise()` and held until `durable()` reaches that number.
class Recorder {
public:
    /// Locks the folder, recovers its world or creates one, and reloads if `today` differs from the saved rules. Blocks
    /// until that is durable. Throws StoreError, InputError or RecoveryStopped.
    Recorder(const WorldAsset& current_asset, const SimulationOptions& simulation_options, StoreOptions options);

    /// Without `close`, this is equivalent to a crash: whatever is not yet durable may be lost.
    ~Recorder();

    /// Change it only through the calls below, and call `note_tick` after each tick.
    Simulation& simulation() const { return *recovered_.simulation; }
    CommandResult apply(const Command& command);
    CommandResult apply_transfer_op(const save::v1::TransferOp& transfer_op);
    std::vector<std::string> reload(WorldAsset asset);  ///< Throws InputError, also for a `refusal_to_drop`.
    std::vector<std::string> reload(PreparedReload& prepared);
    void note_tick();

    // Numbered records, committed atomically with the open batch. For server state that is outside the simulation.
    void put(std::string list, uint64_t number, std::string bytes);
    void drop_before(std::string list, uint64_t number);
    std::map<uint64_t, std::string> records(const std::string& list) const;  ///< Only the durable ones.

    /// Returns the open batch's number, and makes the next `flush` or `update` commit it.
    uint64_t promise();
    uint64_t durable() const { return journal_.progress().batch; }

    /// Sends the open batch, if it has been promised.
    void flush();

    /// Call after each tick or paused update, once its records have been `put`. Sends the open batch if it is promised
    /// or half a second old, and starts or advances a snapshot.
    void update();

    /// Blocks until more of the promised batches are durable. False at the deadline, or at once if none is pending.
    bool wait_for_promise(Clock::time_point deadline);

    /// Why nothing can be made durable just now, or empty.
    std::string fault() const { return journal_.progress().fault; }

    /// Backpressure: true if the world must pause for the disk, because buffer memory or leased ids are running out.
    bool is_backed_up() const;

    /// Blocks until every change is durable. Throws StoreError if commits are still failing after a few seconds.
    void make_durable();

    /// Calls `make_durable`, then writes a snapshot unless commands are waiting for their tick. Must be the last call.
    void close();

    /// Whether a snapshot has minds left to copy. A reload would first have to copy them all.
    bool is_copying_minds() const { return snapshot_copy_ != nullptr; }

    /// The history id. It changes only if the store loses data.
    uint64_t history() const { return history_; }
    StoreMetrics metrics() const;

private:
    struct OpenBatch;

    void skip_leased_ids();
    void send_batch();
    void update_snapshots();
    Tick ticks_of(double seconds) const;
    uint64_t ids_in_a_tick() const;

    StoreOptions options_;
    std::shared_ptr<const FolderLock> lock_;
    Recovered recovered_;
    WritableStore store_;  ///< Opened after the recovery, so that a refused start writes nothing.
    uint64_t history_;     ///< Read after the recovery, which may renew it.
    JournalWriter journal_;
    SnapshotWriter snapshots_;

    std::unique_ptr<OpenBatch> open_;
    uint64_t open_number_;
    uint64_t promised_ = 0, kept_ = 0;
    Tick sent_tick_;
    Clock::time_point sent_at_ = Clock::now();

    Tick snapshot_begun_at_;
    Clock::time_point snapshot_busy_at_;  ///< When a snapshot was last seen in progress.
    std::unique_ptr<SnapshotCopy> snapshot_copy_;
    uint64_t snapshot_first_batch_ = 0;
};

}  // namespace hearsay::store
