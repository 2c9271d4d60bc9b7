#include "store/recorder.hpp"

#include <algorithm>

#include "core/text/user_text.hpp"
#include "sim/sim_state.hpp"
#include "sim/version.hpp"
#include "store/check_hash.hpp"
#include "store/codec/inputs.hpp"

namespace hearsay::store {
namespace {

/// Together with the commit time, this keeps what a crash can lose under a second.
constexpr std::chrono::milliseconds longest_batch(500);
constexpr std::chrono::seconds patience_for_failing_disk(3);
constexpr std::chrono::seconds snapshot_retry(10);
constexpr double minds_copied_a_tick = 0.05;

Recovered recover_or_begin(const WorldAsset& current_asset, const SimulationOptions& simulation_options,
                           const StoreOptions& options, const FolderLock& lock) {
    ensure_store(options.folder, lock);
    return recover(current_asset, simulation_options, options);
}

}  // namespace

struct Recorder::OpenBatch {
    saved::Batch batch;
    std::vector<RecordChange> records;
    std::vector<std::pair<int, WorldAsset>> reloads;  ///< By entry. Their files are copied only by `encode`.

    saved::Entry& add(const Simulation& simulation) {
        saved::Entry& entry = *batch.add_entries();
        entry.set_tick(simulation.scene().tick);
        return entry;
    }

    uint64_t estimate_bytes() const {
        uint64_t bytes = batch.ByteSizeLong();
        for (const auto& [entry, asset] : reloads)
            for (const auto& [path, contents] : *asset.files) bytes += contents.size();
        return bytes;
    }

    std::string encode() {
        for (const auto& [entry, asset] : reloads) write_rules(asset, *batch.mutable_entries(entry)->mutable_reload());
        std::string bytes = batch.SerializeAsString();
        // The writer frees a batch while it holds a lock that the tick needs.
        for (const auto& [entry, asset] : reloads) batch.mutable_entries(entry)->clear_reload();
        return bytes;
    }
};

Recorder::Recorder(const WorldAsset& current_asset, const SimulationOptions& simulation_options, StoreOptions options)
    : options_(std::move(options)),
      lock_(options_.lock ? options_.lock : std::make_shared<const FolderLock>(options_.folder)),
      recovered_(recover_or_begin(current_asset, simulation_options, options_, *lock_)),
      store_(options_.folder, *lock_, recovered_.wal,
             [this](const Database& database) { recovered_.repairs.write(database); }),
      history_(static_cast<uint64_t>(store_.database().number("SELECT history FROM world"))),
      journal_(store_.database(), options_,
               {.batch = recovered_.next_batch - 1,
                .tick = simulation().scene().tick,
                .id_lease = static_cast<uint64_t>(store_.database().number("SELECT id_lease FROM world"))}),
      snapshots_(store_.database(), journal_, options_, recovered_.snapshot_tick),
      open_(std::make_unique<OpenBatch>()),
      open_number_(recovered_.next_batch),
      sent_tick_(simulation().scene().tick),
      snapshot_begun_at_(recovered_.is_exact ? recovered_.snapshot_tick : -never) {
    if (recovered_.repairs.renews_history)
        options_.log(LogLevel::warning, "the world has a new history, and hosts' keys are forgotten");
    if (recovered_.is_new) {
        snapshots_.write_now(simulation(), open_number_);
        options_.log(LogLevel::info, "began a new world in '" + printable(options_.folder) + "'");
    }
    // After this checkpoint world.db itself is marked open, so a missing WAL is detected.
    store_.database().checkpoint();
    skip_leased_ids();
    if (!has_same_sources(current_asset, simulation().state().asset))
        for (const std::string& change : reload(current_asset))
            options_.log(LogLevel::info, "the files differ: " + printable(change));
    make_durable();
}

Recorder::~Recorder() = default;

void Recorder::skip_leased_ids() {
    uint64_t& last_id = simulation().state().world.last_id;
    if (const uint64_t lease = journal_.progress().id_lease; lease > last_id) {
        last_id = lease;
        open_->add(simulation()).set_skip_ids_to(lease);
    }
}

CommandResult Recorder::apply(const Command& command) {
    const uint64_t last_id = simulation().state().world.last_id;
    CommandResult result = simulation().apply(command);
    saved::Entry& entry = open_->add(simulation());
    write_command(command, *entry.mutable_command());
    if (raw(result.entity) == last_id + 1) entry.set_new_id(raw(result.entity));
    return result;
}

CommandResult Recorder::apply_transfer_op(const saved::TransferOp& transfer_op) {
    CommandResult result = store::apply_transfer_op(simulation(), transfer_op);
    if (result.ok()) *open_->add(simulation()).mutable_transfer_op() = transfer_op;
    return result;
}

std::vector<std::string> Recorder::reload(WorldAsset asset) {
    PreparedReload prepared(simulation().asset(), std::move(asset));
    return reload(prepared);
}

std::vector<std::string> Recorder::reload(PreparedReload& prepared) {
    if (const std::string refusal = refusal_to_drop(simulation().state(), prepared, options_); !refusal.empty())
        throw InputError({.file = prepared.next().path}, refusal);
    std::vector<std::string> changes = simulation().reload(prepared);
    open_->reloads.emplace_back(open_->batch.entries_size(), simulation().asset());
    open_->add(simulation());
    return changes;
}

void Recorder::note_tick() {
    if (simulation().scene().tick % simulation().rules().tick_rate == 0)
        open_->add(simulation()).set_check_hash(check_hash(simulation()));
}

void Recorder::put(std::string list, uint64_t number, std::string bytes) {
    open_->records.push_back({std::move(list), number, std::move(bytes)});
}

void Recorder::drop_before(std::string list, uint64_t number) { open_->records.push_back({std::move(list), number}); }

std::map<uint64_t, std::string> Recorder::records(const std::string& list) const {
    std::map<uint64_t, std::string> all;
    store_.database().transaction([&] { all = read_records(store_.database(), list); });
    return all;
}

uint64_t Recorder::promise() { return promised_ = open_number_; }

void Recorder::flush() {
    if (promised_ == open_number_) send_batch();
}

void Recorder::send_batch() {
    const World& world = simulation().state().world;
    const std::shared_ptr<OpenBatch> sent = std::exchange(open_, std::make_unique<OpenBatch>());
    saved::Batch& batch = sent->batch;
    batch.set_number(open_number_);
    batch.set_tick(world.now());
    batch.set_simulation_version(simulation_version);
    journal_.send({open_number_++, world.now(), wall_ms_now(),
                   world.last_id + (options_.shows_ids ? 2 * ids_in_a_tick() : 0), [sent] { return sent->encode(); },
                   sent->estimate_bytes(), std::move(sent->records)});
    sent_tick_ = world.now();
    sent_at_ = Clock::now();
}

void Recorder::update() {
    const bool has_news =
        simulation().scene().tick > sent_tick_ || open_->batch.entries_size() > 0 || !open_->records.empty();
    if (promised_ == open_number_ || (has_news && Clock::now() - sent_at_ >= longest_batch)) send_batch();
    update_snapshots();
}

void Recorder::update_snapshots() {
    if (snapshot_copy_ != nullptr) {
        snapshot_copy_->copy_minds(minds_copied_a_tick);
        if (snapshot_copy_->is_whole()) snapshots_.start(std::move(snapshot_copy_), snapshot_first_batch_);
        return;
    }
    if (snapshots_.is_busy()) {
        snapshot_busy_at_ = Clock::now();
        return;
    }
    const Tick now = simulation().scene().tick;
    const bool is_due = now - snapshot_begun_at_ >= ticks_of(options_.snapshot_every_s) ||
                        (!snapshots_.progress().fault.empty() && Clock::now() - snapshot_busy_at_ >= snapshot_retry);
    if (!is_due || !is_between_ticks(simulation()) || simulation().is_migrating() || !fault().empty()) return;
    send_batch();
    snapshot_busy_at_ = Clock::now();
    snapshot_begun_at_ = now;
    snapshot_first_batch_ = open_number_;
    snapshot_copy_ = std::make_unique<SnapshotCopy>(simulation());
}

Tick Recorder::ticks_of(double seconds) const {
    return static_cast<Tick>(std::clamp(std::round(seconds * simulation().rules().tick_rate), 1.0, 1e15));
}

/// An upper bound: no tick spawns more entities than the world can hold.
uint64_t Recorder::ids_in_a_tick() const {
    return std::clamp<uint64_t>(simulation().state().world.limits.entities, 1U << 18U, 1U << 26U);
}

bool Recorder::wait_for_promise(Clock::time_point deadline) {
    if (kept_ >= promised_ || !journal_.wait_for(kept_ + 1, deadline)) return false;
    kept_ = durable();
    return true;
}

bool Recorder::is_backed_up() const {
    const JournalWriter::Progress progress = journal_.progress();
    return progress.unsaved_bytes > options_.max_unsaved_bytes ||
           (options_.shows_ids && simulation().state().world.last_id + ids_in_a_tick() > progress.id_lease);
}

void Recorder::make_durable() {
    send_batch();
    while (!journal_.wait_for(open_number_ - 1, Clock::now() + patience_for_failing_disk)) {
        // Keep waiting for a disk that is only slow.
        if (const JournalWriter::Progress progress = journal_.progress(); progress.is_failing)
            throw StoreError("cannot save in '" + printable(options_.folder) + "': " + progress.fault +
                             "; it holds the world up to tick " + std::to_string(progress.tick));
    }
}

void Recorder::close() {
    snapshot_copy_.reset();
    snapshots_.abandon();
    options_.shows_ids = false;  // Releases the rest of the id lease.
    make_durable();
    const bool is_saved = snapshots_.progress().tick == simulation().scene().tick && recovered_.is_exact;
    if (is_saved || !is_between_ticks(simulation())) return;
    try {
        snapshots_.write_now(simulation(), open_number_);
    } catch (const StoreError& error) {
        options_.log(LogLevel::warning,
                     std::string("the journal is whole, but the last snapshot failed: ") + error.what());
    }
}

StoreMetrics Recorder::metrics() const {
    return {journal_.progress(), snapshots_.progress(), snapshot_copy_ != nullptr || snapshots_.is_busy(),
            bytes_on_disk(options_.folder), recovered_.seconds};
}

}  // namespace hearsay::store
