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

/// A simulation that is being saved. Call it from one thread, which it holds up only where it says so.
///
/// What is noted goes into the open batch. Batches are numbered, and become durable whole and in order, so whatever
/// must not be shown before it is safe is tagged with `promise()` and held until `durable()` has reached that.
class Recorder {
public:
    /// Takes the folder, recovers its world or makes a new one, and reloads `today` if that differs from what it ran
    /// under. Waits until all that is durable. Throws StoreError, InputError or RecoveryStopped.
    Recorder(const WorldAsset& today, const SimulationOptions& simulation_options, StoreOptions options);

    /// Without `close`, this is as a crash: what is not yet durable may be lost.
    ~Recorder();

    /// Change it only through the calls below, and call `note_tick` after each tick.
    Simulation& simulation() const { return *recovered_.simulation; }
    CommandResult apply(const Command& command);
    CommandResult apply_transfer_op(const save::v1::TransferOp& transfer_op);
    std::vector<std::string> reload(WorldAsset asset);  ///< Throws InputError, also for a `refusal_to_drop`.
    void note_tick();

    // Numbered records that are committed with the open batch, for what belongs with the world but is not in it.
    void put(std::string list, uint64_t number, std::string bytes);
    void drop_before(std::string list, uint64_t number);
    std::map<uint64_t, std::string> records(const std::string& list) const;  ///< Those that are durable.

    /// The open batch's number. The next `flush` or `update` sends it to the disk.
    uint64_t promise();
    uint64_t durable() const { return journal_.progress().batch; }

    /// Sends the open batch, if it has been promised.
    void flush();

    /// Call it after each tick or idle beat, once all that belongs with that has been `put`. Sends the open batch when
    /// it is promised or half a second old, and sees to the snapshots.
    void update();

    /// Waits until a promise that was not yet kept is, and returns true; or until the deadline. With none, it is false.
    bool wait_for_promise(Clock::time_point deadline);

    /// Why nothing can be made durable just now, or empty.
    std::string fault() const { return journal_.progress().fault; }

    /// Whether the disk is so far behind that the world must stand still: memory or leased ids are running out.
    bool is_backed_up() const;

    /// Waits a few seconds at most for all that has been noted to be durable. Throws StoreError.
    void make_durable();

    /// The same, and then writes a snapshot, unless commands are still waiting for their tick. Nothing may follow.
    void close();

    /// The same for as long as the store lasts and loses nothing.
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
    Clock::time_point snapshot_busy_at_;  ///< When one was last seen to be under way.
    std::unique_ptr<SnapshotCopy> snapshot_copy_;
    uint64_t snapshot_first_batch_ = 0;
};

}  // namespace hearsay::store
