#include "store/playback.hpp"

#include <algorithm>

#include "scenario/scenario.hpp"
#include "sim/sim_state.hpp"
#include "sim/version.hpp"
#include "store/check_hash.hpp"
#include "store/codec/inputs.hpp"
#include "store/compression.hpp"
#include "store/transfer/transfer.hpp"

namespace hearsay::store {

Playback::Playback(const StoreReader& reader, const SnapshotInfo& start, Simulation& simulation,
                   PlaybackOptions options)
    : reader_(reader),
      simulation_(simulation),
      options_(std::move(options)),
      next_batch_(start.first_batch),
      batch_(std::make_unique<saved::Batch>()) {}

Playback::~Playback() = default;

bool Playback::take_inputs() {
    while (true) {
        apply_due_entries();
        if (batch_->tick() > simulation_.scene().tick) return true;
        if (!read_batch()) return false;
    }
}

void Playback::take_inputs_before(const SnapshotInfo& snapshot) {
    apply_due_entries();
    while (next_batch_ < snapshot.first_batch && read_batch()) apply_due_entries();
}

bool Playback::step() {
    if (!take_inputs()) return false;
    run_script(simulation_);
    simulation_.tick();
    for (; due_entry() != nullptr && due_entry()->has_check_hash(); ++next_entry_) apply(*due_entry());
    return true;
}

const saved::Entry* Playback::due_entry() const {
    if (next_entry_ == batch_->entries_size()) return nullptr;
    const saved::Entry& entry = batch_->entries(next_entry_);
    return entry.tick() <= simulation_.scene().tick ? &entry : nullptr;
}

bool Playback::read_batch() {
    if (fetched_.empty()) std::ranges::move(reader_.batches_from(next_batch_), std::back_inserter(fetched_));
    if (fetched_.empty()) return false;
    const CompressedBatch& packed = fetched_.front();
    if (packed.number != next_batch_)
        skip_damaged_batch("batch " + std::to_string(next_batch_) + " of the journal is missing");
    try {
        auto batch = decompress_message<saved::Batch>(packed.data);
        if (batch.number() != packed.number) throw CorruptionError("it has another batch's number");
        if (batch.simulation_version() != simulation_version) report_.other_version = batch.simulation_version();
        *batch_ = std::move(batch);
        next_entry_ = 0;
    } catch (const CorruptionError& damage) {
        skip_damaged_batch("batch " + std::to_string(packed.number) + " of the journal is damaged: " + damage.what());
    }
    next_batch_ = packed.number + 1;
    fetched_.pop_front();
    return true;
}

void Playback::apply_due_entries() {
    for (; due_entry() != nullptr; ++next_entry_) apply(*due_entry());
}

void Playback::apply(const saved::Entry& entry) {
    uint64_t& last_id = simulation_.state().world.last_id;
    if (entry.has_command()) {
        // A no-op in an exact replay. In a diverged one, it gives the new entity its recorded id if possible.
        if (entry.new_id() > 0) last_id = std::max(last_id, entry.new_id() - 1);
        const Command command = read_command(entry.command(), simulation_.terrain());
        if (options_.before_command) options_.before_command(command);
        const CommandResult result = simulation_.apply(command);
        ++report_.commands;
        if (options_.on_command) options_.on_command(command, result);
    } else if (entry.has_reload()) {
        try {
            const std::vector<std::string> changes = simulation_.reload(read_rules(entry.reload()));
            ++report_.reloads;
            if (options_.on_reload) options_.on_reload(changes);
        } catch (const InputError&) {
            note_mismatch();
        }
    } else if (entry.has_check_hash() && batch_->simulation_version() == simulation_version) {
        ++report_.hashes_checked;
        if (check_hash(simulation_) != entry.check_hash()) note_mismatch();
    } else if (entry.has_transfer_op()) {
        replay_transfer_op(entry.transfer_op());
    } else if (entry.has_skip_ids_to()) {
        last_id = std::max(last_id, entry.skip_ids_to());
    }
}

void Playback::replay_transfer_op(const saved::TransferOp& transfer_op) {
    if (options_.before_transfer_op) options_.before_transfer_op(transfer_op);
    // Lift the limits: the transfer fitted when it was recorded, but a diverged world may be full.
    Limits& limits = simulation_.state().world.limits;
    const Limits usual = limits;
    limits.entities = limits.mind_bytes = UINT64_MAX;
    const CommandResult result = apply_transfer_op(simulation_, transfer_op);
    limits = usual;
    if (!result.ok()) {
        note_mismatch();
        if (options_.on_lost_transfer)
            options_.on_lost_transfer("batch " + std::to_string(batch_->number()) +
                                      " of the journal has a traveller who cannot come in again: " + result.message);
    }
}

void Playback::skip_damaged_batch(const std::string& damage) const {
    if (!options_.on_damage) throw CorruptionError(damage);
    options_.on_damage(damage);
}

void Playback::note_mismatch() {
    if (!report_.first_mismatch) report_.first_mismatch = simulation_.scene().tick;
}

}  // namespace hearsay::store
