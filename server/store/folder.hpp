#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>

#include "store/database.hpp"

namespace hearsay::store {

/// Raise it when an older release would misread what this one writes. Every earlier format must still open.
constexpr int64_t store_format = 2;

using WallTime = std::chrono::sys_time<std::chrono::milliseconds>;

std::string database_path(const std::string& folder);

/// An exclusive write lock (flock) on a data folder. Creates the folder, with owner-only access, if needed. The lock is
/// released even if the process crashes.
class FolderLock {
public:
    /// Throws FolderInUse if the lock is held elsewhere, or StoreError.
    explicit FolderLock(const std::string& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

    /// Syncs the directory, so that new and renamed files are durable.
    void sync() const;

private:
    int descriptor_ = -1;
};

int64_t format_of(const Database& database);

// Each throws StoreError if the file is not a store, or has a newer format.
void refuse_if_blank(const std::string& path);
void check_format(const Database& database);

/// Creates an empty store if the folder has none. Throws StoreError.
void ensure_store(const std::string& folder, const FolderLock& lock);

/// Replaces any database at that path with an empty, owner-only file. Throws StoreError.
void create_blank_database(const std::string& path);

/// Creates a store atomically: `fill` writes it at a temporary path, which is then renamed.
/// Throws StoreError, also if the folder already has a store.
void create_store(const std::string& folder, const FolderLock& lock,
                  const std::function<void(const std::string& path)>& fill);

/// Creates a store's tables in a blank database, with a new history id.
void create_schema(const Database& database, int64_t format);

/// The record list that holds hosts' idempotency keys.
constexpr const char* saved_keys = "keys";

/// A random history id, for Welcome.history or a zone's identity.
uint64_t new_history();

/// The size of the write-ahead log, or 0 if there is none.
uint64_t wal_bytes(const std::string& folder);

/// The size of the database and its write-ahead log together.
uint64_t bytes_on_disk(const std::string& folder);

inline int64_t wall_ms_now() {
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now()).time_since_epoch().count();
}

}  // namespace hearsay::store
