#pragma once

#include <cstdint>
#include <string>

#include "store/database.hpp"

// Detection of lost commits. SQLite treats the first bad frame of its write-ahead log (WAL) as the end, and a missing
// WAL as empty. So a store counts its commits, and after each one writes the count to a file beside the WAL: the mark.
// The mark may lag the database, but is ahead of it only if commits were lost.
namespace hearsay::store {

struct CommitMark {
    uint64_t commits = 0;
    uint64_t id_lease = 0;
};

/// The result of checking a store's WAL against its mark.
struct WalCheck {
    CommitMark mark;     ///< Zeros if there is none that belongs to this database.
    std::string damage;  ///< Empty if no commit is known to be lost.

    /// After damage: an id above any that the lost commits can have allocated. `known` is the last id before them.
    uint64_t id_lease_after(uint64_t known) const;
};

WalCheck check_wal(const Database& database, const std::string& folder);

/// The mark file, open for writing. Throws StoreError.
class MarkFile {
public:
    /// Writes `first` and syncs it. The file gets the database's owner and permissions.
    MarkFile(const std::string& folder, CommitMark first);
    MarkFile(const MarkFile&) = delete;
    MarkFile& operator=(const MarkFile&) = delete;
    ~MarkFile();

    /// Starts the writeback, but does not wait for it.
    void write(CommitMark mark) const;

private:
    int descriptor_ = -1;
};

std::string mark_path(const std::string& folder);

}  // namespace hearsay::store
