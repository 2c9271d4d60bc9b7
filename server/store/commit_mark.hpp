#pragma once

#include <cstdint>
#include <string>

#include "store/database.hpp"

// SQLite takes the first bad frame of its write-ahead log (WAL) for the end, and a missing WAL for an empty one. So a
// store counts its commits, and after each one writes the count to a file beside the WAL: the mark. A mark may be
// behind the database, but is ahead of it only if commits were lost.
namespace hearsay::store {

struct CommitMark {
    uint64_t commits = 0;
    uint64_t id_lease = 0;
};

/// What a store's mark says of its WAL.
struct WalCheck {
    CommitMark mark;     ///< Zeros if there is none that belongs to this database.
    std::string damage;  ///< Empty if no commit is known to be lost.

    /// After damage: an id above all that the lost commits can have given out, if `known` was the last before them.
    uint64_t id_lease_after(uint64_t known) const;
};

WalCheck check_wal(const Database& database, const std::string& folder);

/// The mark's file, open to be written. Throws StoreError.
class MarkFile {
public:
    /// `first` is on the disk by the time it returns. The file gets the owner and permissions of the database.
    MarkFile(const std::string& folder, CommitMark first);
    MarkFile(const MarkFile&) = delete;
    MarkFile& operator=(const MarkFile&) = delete;
    ~MarkFile();

    /// Starts it on its way to the disk, and does not wait.
    void write(CommitMark mark) const;

private:
    int descriptor_ = -1;
};

std::string mark_path(const std::string& folder);

}  // namespace hearsay::store
