#pragma once

#include <functional>
#include <memory>
#include <string>

#include "store/commit_mark.hpp"
#include "store/folder.hpp"

namespace hearsay::store {

/// A store opened for writing. It counts its commits, to detect lost ones: see commit_mark.hpp.
class WritableStore {
public:
    /// The first commit upgrades the store to `store_format`, accepts any loss that `wal` found, and applies `repair`.
    /// Throws StoreError.
    WritableStore(std::string folder, const FolderLock& lock, const WalCheck& wal,
                  const std::function<void(const Database&)>& repair);
    WritableStore(const WritableStore&) = delete;
    WritableStore& operator=(const WritableStore&) = delete;

    /// Leaves only world.db in the folder, unless a reader has it open or the disk fails.
    ~WritableStore();

    /// Write only through its `transaction`.
    const Database& database() const { return *database_; }

private:
    void begin(const FolderLock& lock, const WalCheck& wal, const std::function<void(const Database&)>& repair);

    std::string folder_;
    std::unique_ptr<MarkFile> mark_file_;
    CommitMark pending_;  ///< Of the commit in progress.
    std::unique_ptr<Database> database_;
};

}  // namespace hearsay::store
