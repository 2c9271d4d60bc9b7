#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <optional>

#include "store/store_reader.hpp"

namespace hearsay::save::v1 {
class Batch;
class TransferOp;
class Entry;
}  // namespace hearsay::save::v1

namespace hearsay::store {

struct PlaybackOptions {
    std::function<void(const Command&)> before_command;
    std::function<void(const Command&, const CommandResult&)> on_command;  ///< Just after each command.
    std::function<void(const std::vector<std::string>& changes)> on_reload;
    std::function<void(const save::v1::TransferOp&)> before_transfer_op;
    /// If set, a damaged or missing batch is reported here and skipped. Otherwise `step` throws CorruptionError.
    std::function<void(const std::string&)> on_damage;
    /// Reports a journaled zone transfer that cannot be imported again. Its sender no longer has it.
    std::function<void(const std::string&)> on_lost_transfer;
};

/// What a Playback has seen so far.
struct PlaybackReport {
    uint64_t commands = 0, reloads = 0, hashes_checked = 0;
    std::optional<Tick> first_mismatch;     ///< A hash differed, or a recorded reload or transfer was refused.
    std::optional<uint32_t> other_version;  ///< Another simulation version wrote some batches; hashes are skipped.
};

/// Journal replay: applies the recorded inputs to a restored snapshot, for crash recovery and for `hearsay replay`.
class Playback {
public:
    /// `simulation` was restored from `start`. Keeps both references.
    Playback(const StoreReader& reader, const SnapshotInfo& start, Simulation& simulation,
             PlaybackOptions options = {});
    ~Playback();

    /// Applies the next tick's inputs, runs its script and the tick, and checks the hash if there is one. At the
    /// journal's end it applies what is left and returns false without ticking; a live store may grow later.
    bool step();

    /// The first part of `step`, for callers that inspect the world between the inputs and the tick.
    bool take_inputs();

    /// At a later snapshot's tick: applies the inputs that preceded that snapshot, such as a zone's acks.
    void take_inputs_before(const SnapshotInfo& snapshot);

    const PlaybackReport& report() const { return report_; }

private:
    bool read_batch();
    const save::v1::Entry* due_entry() const;
    void apply_due_entries();
    void apply(const save::v1::Entry& entry);
    void replay_transfer_op(const save::v1::TransferOp& transfer_op);
    void skip_damaged_batch(const std::string& damage) const;
    void note_mismatch();

    const StoreReader& reader_;
    Simulation& simulation_;
    PlaybackOptions options_;
    PlaybackReport report_;
    uint64_t next_batch_;
    std::deque<CompressedBatch> fetched_;
    std::unique_ptr<save::v1::Batch> batch_;
    int next_entry_ = 0;
};

}  // namespace hearsay::store
