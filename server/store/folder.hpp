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

/// The sole right to write to a folder, which is made, for its owner alone, if need be. It ends with its holder,
/// however that ends.
class FolderLock {
public:
    /// Throws FolderInUse when another has it, or StoreError.
    explicit FolderLock(const std::string& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

    /// Puts the folder's own list of files on the disk.
    void sync() const;

private:
    int descriptor_ = -1;
};

int64_t format_of(const Database& database);

// Each throws StoreError for what is not a store, or is of a newer format.
void refuse_if_blank(const std::string& path);
void check_format(const Database& database);

/// Gives a folder that has no store an empty one. Throws StoreError.
void ensure_store(const std::string& folder, const FolderLock& lock);

/// An empty file that only its owner can read, in place of any database at that path. Throws StoreError.
void create_blank_database(const std::string& path);

/// Has `fill` write a store at the path that it is given, and then makes that the folder's: whole, or not at all.
/// Throws StoreError, also if the folder has one already.
void create_store(const std::string& folder, const FolderLock& lock,
                  const std::function<void(const std::string& path)>& fill);

/// Gives a blank database the tables of a store, and a new history.
void create_schema(const Database& database, int64_t format);

/// The list of records that holds hosts' keys.
constexpr const char* saved_keys = "keys";

/// A value for Welcome.history, or for a zone's.
uint64_t new_history();

/// Of the write-ahead log, or 0 if there is none.
uint64_t wal_bytes(const std::string& folder);

/// Of the files in use, together.
uint64_t bytes_on_disk(const std::string& folder);

inline int64_t wall_ms_now() {
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now()).time_since_epoch().count();
}

}  // namespace hearsay::store
