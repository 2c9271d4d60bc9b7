#pragma once

#include <chrono>
#include <memory>
#include <string>

#include "store/database.hpp"

namespace hearsay::store {

/// Raise it when an older release would misread what this one writes. Every earlier format must still open.
constexpr int64_t store_format = 1;

using WallTime = std::chrono::sys_time<std::chrono::milliseconds>;

std::string database_path(const std::string& folder);

/// The sole right to write to a folder, which is made if need be. It ends with its holder, however that ends.
class FolderLock {
public:
    /// Throws StoreError when another has it.
    explicit FolderLock(const std::string& folder);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();

    /// Puts the folder's own list of files on the disk.
    void sync() const;

private:
    int descriptor_ = -1;
};

// Each throws StoreError, naming the file, for what is not a store or is of a newer format. That is left as it was.
std::unique_ptr<Database> open_for_reading(const std::string& folder);
std::unique_ptr<Database> open_for_writing(const std::string& folder, const FolderLock& lock);

/// A value for Welcome.history.
uint64_t new_history();

/// Of the files in use, together.
uint64_t bytes_on_disk(const std::string& folder);

inline int64_t wall_ms_now() {
    return std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now()).time_since_epoch().count();
}

}  // namespace hearsay::store
