#pragma once

#include <functional>
#include <string>
#include <vector>

#include "store/store_reader.hpp"

namespace hearsay::store {

/// The retention policy for snapshots and the journal.
struct Retention {
    Tick window = 0;   ///< How far back a replay must be able to start.
    Tick spacing = 0;  ///< Between the older snapshots.
};

/// The snapshots to delete from `all`, which is oldest first. Keeps damaged ones, and the newest two undamaged.
std::vector<int64_t> surplus_snapshots(std::vector<SnapshotInfo> all, Retention retention);

/// Reports rows on a corrupt page, which SQLite cannot delete. They stay, and pruning continues.
using OnBadPage = std::function<void(const std::string&)>;

/// Compaction: deletes the surplus snapshots, and the journal before the oldest remaining one. Uses small transactions,
/// so that journal commits are not starved.
void prune(const Database& database, Retention retention, const OnBadPage& on_bad_page);

/// Deletes incomplete snapshots, so none may be in progress. One on a corrupt page is recorded as damaged.
void clear_unfinished(const Database& database, const OnBadPage& on_bad_page);

}  // namespace hearsay::store
