#include "store/writable_store.hpp"

#include <filesystem>

#include "core/text/user_text.hpp"
#include "store/errors.hpp"

namespace hearsay::store {
namespace {

/// Format 1 left a store world-readable.
void close_to_others(const std::string& folder) {
    namespace fs = std::filesystem;
    std::error_code not_ours;
    for (const char* suffix : {"", "-wal", "-shm"})
        fs::permissions(database_path(folder) + suffix, fs::perms::others_all, fs::perm_options::remove, not_ours);
}

}  // namespace

WritableStore::WritableStore(std::string folder, const FolderLock& lock, const WalCheck& wal,
                             const std::function<void(const Database&)>& repair)
    : folder_(std::move(folder)) {
    try {
        begin(lock, wal, repair);
    } catch (const StoreError& error) {
        throw StoreError("cannot write to '" + printable(database_path(folder_)) + "': " + error.what());
    }
}

void WritableStore::begin(const FolderLock& lock, const WalCheck& wal,
                          const std::function<void(const Database&)>& repair) {
    database_ = std::make_unique<Database>(database_path(folder_), Database::Access::write);
    const Database& database = *database_;
    if (format_of(database) == 1) close_to_others(folder_);
    // Write the mark before enabling the WAL. From then on, any mark in the folder is trusted.
    mark_file_ = std::make_unique<MarkFile>(folder_, wal.mark);
    lock.sync();
    database.run_all(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = OFF;"
        "PRAGMA journal_size_limit = 16777216");
    database_->set_commit_hooks({
        .before =
            [this] {
                database_->run("UPDATE writer SET commits = commits + 1");
                pending_ = {static_cast<uint64_t>(database_->number("SELECT commits FROM writer")),
                            static_cast<uint64_t>(database_->number("SELECT id_lease FROM world"))};
            },
        .after = [this] { mark_file_->write(pending_); },
    });
    database.transaction([&] {
        database.run_all(
            "CREATE TABLE IF NOT EXISTS writer (commits INTEGER NOT NULL, is_open INTEGER NOT NULL);"
            "INSERT INTO writer SELECT 0, 0 WHERE NOT EXISTS (SELECT * FROM writer);"
            "PRAGMA user_version = " +
            std::to_string(store_format));
        database.run("UPDATE writer SET commits = max(commits, ?), is_open = 1", wal.mark.commits);
        repair(database);
    });
    lock.sync();
}

WritableStore::~WritableStore() {
    try {
        database_->transaction([&] { database_->run("UPDATE writer SET is_open = 0"); });
    } catch (const std::exception&) {
        return;  // The store is left as if after a crash.
    }
    database_.reset();
    if (std::error_code stays; wal_bytes(folder_) == 0) std::filesystem::remove(mark_path(folder_), stays);
}

}  // namespace hearsay::store
