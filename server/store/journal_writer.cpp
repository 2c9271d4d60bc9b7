#include "store/journal_writer.hpp"

#include "store/compression.hpp"

namespace hearsay::store {
namespace {

constexpr std::chrono::milliseconds retry_after(250);
constexpr double stalled_after_s = 5;

double seconds_since(Clock::time_point start) { return std::chrono::duration<double>(Clock::now() - start).count(); }

uint64_t bytes_of(const CommitBatch& commit_batch) {
    uint64_t bytes = sizeof(commit_batch) + commit_batch.entry_bytes;
    for (const RecordChange& change : commit_batch.records)
        bytes += sizeof(change) + (change.bytes ? change.bytes->size() : 0);
    return bytes;
}

}  // namespace

JournalWriter::JournalWriter(const Database& database, const StoreOptions& options, Progress start)
    : database_(database),
      options_(options),
      progress_(std::move(start)),
      thread_([this](const std::stop_token& stop) { work(stop); }) {}

void JournalWriter::send(CommitBatch commit_batch) {
    const std::scoped_lock lock(mutex_);
    progress_.unsaved_bytes += bytes_of(commit_batch);
    waiting_.push_back(std::move(commit_batch));
    changed_.notify_all();
}

JournalWriter::Progress JournalWriter::progress() const {
    const std::scoped_lock lock(mutex_);
    Progress now = progress_;
    if (!waiting_.empty()) now.unsaved_s = seconds_since(waiting_.front().sent_at);
    if (now.fault.empty() && now.unsaved_s > stalled_after_s) now.fault = "the disk is not keeping up";
    return now;
}

bool JournalWriter::wait_for(uint64_t batch, Clock::time_point deadline) const {
    std::unique_lock lock(mutex_);
    return changed_.wait_until(lock, deadline, [&] { return progress_.batch >= batch; });
}

void JournalWriter::work(const std::stop_token& stop) {
    constexpr size_t max_at_once = 256;
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [&] { return !waiting_.empty(); }) && !stop.stop_requested()) {
        // Appending to a deque keeps pointers to its elements valid.
        std::vector<const CommitBatch*> due;
        for (size_t at = 0; at < std::min(waiting_.size(), max_at_once); ++at) due.push_back(&waiting_[at]);
        const bool was_failing = progress_.is_failing;
        lock.unlock();
        const Clock::time_point start = Clock::now();
        std::string fault;
        try {
            database_.transaction([&] { write(due); });
            if (was_failing) options_.log(LogLevel::info, "the journal is being saved again");
        } catch (const std::exception& error) {
            fault = error.what();
            if (!was_failing) options_.log(LogLevel::error, "cannot save the journal, and will keep trying: " + fault);
        }
        lock.lock();
        note_result(due.size(), fault, seconds_since(start));
        if (!fault.empty()) changed_.wait_for(lock, stop, retry_after, [] { return false; });
    }
}

void JournalWriter::write(const std::vector<const CommitBatch*>& due) const {
    // REPLACE makes the retry idempotent: a commit may reach the disk and still report a failure.
    for (const CommitBatch* one : due) {
        database_.run("REPLACE INTO journal VALUES (?, ?, ?, ?)", one->batch, one->tick, one->wall_ms,
                      Blob{compress(one->encode_entries())});
        for (const auto& [list, number, bytes] : one->records) {
            if (bytes) {
                database_.run("REPLACE INTO records VALUES (?, ?, ?)", list, number, Blob{compress(*bytes)});
            } else {
                database_.run("DELETE FROM records WHERE list = ? AND number < ?", list, number);
            }
        }
    }
    database_.run("UPDATE world SET id_lease = ?1 WHERE id_lease != ?1", due.back()->id_lease);
}

void JournalWriter::note_result(size_t count, const std::string& fault, double seconds) {
    progress_.fault = fault;
    progress_.is_failing = !fault.empty();
    if (progress_.is_failing) {
        ++progress_.failures;
        return;
    }
    ++progress_.commits;
    progress_.commit_seconds += seconds;
    for (; count > 0; --count, waiting_.pop_front()) {
        const CommitBatch& done = waiting_.front();
        progress_.batch = done.batch;
        progress_.tick = done.tick;
        progress_.id_lease = done.id_lease;
        progress_.unsaved_bytes -= bytes_of(done);
    }
    changed_.notify_all();
}

}  // namespace hearsay::store
