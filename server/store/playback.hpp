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
    std::function<void(const Command&, const CommandResult&)> on_command;  ///< Just after each.
    std::function<void(const std::vector<std::string>& changes)> on_reload;
    std::function<void(const save::v1::TransferOp&)> before_transfer_op;
    /// When given, a batch that is damaged or missing is told to this and passed over. Otherwise `step` throws
    /// CorruptionError.
    std::function<void(const std::string&)> on_damage;
    /// Told of one who came in when the journal was written and cannot now. Its sender has let go of it.
    std::function<void(const std::string&)> on_lost_transfer;
};

/// What a Playback has met so far.
struct PlaybackReport {
    uint64_t commands = 0, reloads = 0, hashes_checked = 0;
    std::optional<Tick> first_mismatch;     ///< A hash differed, or a reload that had been taken was refused.
    std::optional<uint32_t> other_version;  ///< Of the simulation, which wrote batches whose hashes say nothing here.
};

/// Runs the journal again.
class Playback {
public:
    /// `simulation` was restored from `start`. Keeps both references.
    Playback(const StoreReader& reader, const SnapshotInfo& start, Simulation& simulation,
             PlaybackOptions options = {});
    ~Playback();

    /// Applies what came in before the next tick, runs that tick with its script, and checks the hash if there is one.
    /// At the journal's end it applies what there is, runs nothing and returns false; a live store may have more later.
    bool step();

    /// The first part of `step`, for whoever wants to look between the inputs and their tick.
    bool take_inputs();

    /// At a later snapshot's tick: applies those of the inputs that came before it was taken, such as a zone's
    /// receipts.
    void take_inputs_before(const SnapshotInfo& snapshot);

    const PlaybackReport& report() const { return report_; }

private:
    bool read_batch();
    const save::v1::Entry* due_entry() const;
    void apply_due_entries();
    void apply(const save::v1::Entry& entry);
    void replay_transfer_op(const save::v1::TransferOp& transfer_op);
    void pass_over(const std::string& damage) const;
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
