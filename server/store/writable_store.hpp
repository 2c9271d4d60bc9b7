#pragma once

#include <functional>
#include <memory>
#include <string>

#include "store/commit_mark.hpp"
#include "store/folder.hpp"

namespace hearsay::store {

/// A store that is being written. Each of its commits is counted and marked: see commit_mark.hpp.
class WritableStore {
public:
    /// Its first commit raises the store to `store_format`, accepts what `wal` found, and has the changes of `repair`.
    /// Throws StoreError.
    WritableStore(std::string folder, const FolderLock& lock, const WalCheck& wal,
                  const std::function<void(const Database&)>& repair);
    WritableStore(const WritableStore&) = delete;
    WritableStore& operator=(const WritableStore&) = delete;

    /// Leaves world.db alone in the folder, unless a reader has it open or the disk fails.
    ~WritableStore();

    /// Write only through its `transaction`.
    const Database& database() const { return *database_; }

private:
    void begin(const FolderLock& lock, const WalCheck& wal, const std::function<void(const Database&)>& repair);

    std::string folder_;
    std::unique_ptr<MarkFile> mark_file_;
    CommitMark pending_;  ///< Of the commit under way.
    std::unique_ptr<Database> database_;
};

}  // namespace hearsay::store
