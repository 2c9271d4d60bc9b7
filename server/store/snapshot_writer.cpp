#include "store/snapshot_writer.hpp"

#include <unistd.h>

#include "sim/sim_state.hpp"
#include "sim/version.hpp"
#include "store/codec/inputs.hpp"
#include "store/compression.hpp"

namespace hearsay::store {
namespace {

std::string encode_manifest(const SnapshotCopy& snapshot_copy, uint64_t first_batch) {
    saved::Manifest manifest;
    manifest.set_tick(snapshot_copy.tick());
    manifest.set_first_batch(first_batch);
    manifest.set_parts(snapshot_copy.parts() + 1);
    write_rules(snapshot_copy.asset(), *manifest.mutable_rules());
    return manifest.SerializeAsString();
}

Retention retention_of(const StoreOptions& options, const Rulebook& rules) {
    const auto window = static_cast<Tick>(std::min(options.keep_history_s * rules.tick_rate, 1e15));
    return {window, window / options.keep_snapshots};
}

OnBadPage log_bad_page(const StoreOptions& options) {
    return [&options](const std::string& damage) { options.log(LogLevel::error, damage); };
}

}  // namespace

void SnapshotWriter::start(std::unique_ptr<SnapshotCopy> snapshot_copy, uint64_t first_batch) {
    is_busy_ = true;
    thread_ = std::jthread([this, first_batch, whole = std::move(snapshot_copy)](const std::stop_token& stop) mutable {
        [[maybe_unused]] const int niceness = nice(10);  // On Linux this affects only the calling thread.
        const auto in_turn = [](size_t count, const std::function<void(size_t)>& work) {
            for (size_t at = 0; at < count; ++at) work(at);
        };
        try {
            write(*whole, first_batch, in_turn, stop);
        } catch (const std::exception& error) {
            note_failure(error.what());
        }
        whole.reset();
        is_busy_ = false;
    });
}

void SnapshotWriter::abandon() { thread_ = {}; }

void SnapshotWriter::write_now(Simulation& simulation, uint64_t first_batch) {
    SnapshotCopy snapshot_copy(simulation);
    snapshot_copy.copy_minds(1);
    const auto at_once = [&](size_t count, const std::function<void(size_t)>& work) {
        simulation.state().jobs.for_ranges(count, 1, [&](size_t first, size_t last, size_t /*worker*/) {
            for (size_t at = first; at < last; ++at) work(at);
        });
    };
    write(snapshot_copy, first_batch, at_once, {});
}

void SnapshotWriter::write(const SnapshotCopy& snapshot_copy, uint64_t first_batch, const ForEach& for_each,
                           const std::stop_token& stop) {
    const Clock::time_point start = Clock::now();
    // Wait for the journal: its batches hold the notices and keys of earlier ticks, which the snapshot lacks.
    while (!journal_.wait_for(first_batch - 1, Clock::now() + std::chrono::milliseconds(50)))
        if (stop.stop_requested()) return;
    clear_unfinished(database_, log_bad_page(options_));
    int64_t id = 0;
    database_.transaction([&] {
        database_.run("INSERT INTO snapshots VALUES (NULL, ?, ?, ?, ?, NULL)", snapshot_copy.tick(), first_batch,
                      simulation_version, wall_ms_now());
        id = database_.number("SELECT last_insert_rowid()");
    });
    const size_t parts = snapshot_copy.parts() + 1;
    std::atomic<uint64_t> bytes = 0;
    for_each(parts, [&](size_t number) {
        if (stop.stop_requested()) return;
        const std::string data =
            compress(number == 0 ? encode_manifest(snapshot_copy, first_batch) : snapshot_copy.encode(number - 1));
        database_.transaction([&] { database_.run("INSERT INTO parts VALUES (?, ?, ?)", id, number, Blob{data}); });
        bytes += data.size();
    });
    if (stop.stop_requested()) return;
    database_.transaction([&] { database_.run("UPDATE snapshots SET parts = ? WHERE id = ?", parts, id); });
    prune(database_, retention_of(options_, *snapshot_copy.asset().rules), log_bad_page(options_));

    const std::scoped_lock lock(mutex_);
    progress_ = {.tick = snapshot_copy.tick(),
                 .written = progress_.written + 1,
                 .failures = progress_.failures,
                 .last_bytes = bytes,
                 .last_seconds = std::chrono::duration<double>(Clock::now() - start).count()};
}

void SnapshotWriter::note_failure(const std::string& fault) {
    options_.log(LogLevel::error, "cannot save a snapshot, and will try again: " + fault);
    try {
        clear_unfinished(database_, log_bad_page(options_));
    } catch (const StoreError& error) {
        options_.log(LogLevel::warning, std::string("cannot free the room that it took: ") + error.what());
    }
    const std::scoped_lock lock(mutex_);
    progress_.fault = fault;
    ++progress_.failures;
}

SnapshotWriter::Progress SnapshotWriter::progress() const {
    const std::scoped_lock lock(mutex_);
    return progress_;
}

}  // namespace hearsay::store
