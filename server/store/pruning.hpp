#pragma once

#include <functional>
#include <string>
#include <vector>

#include "store/store_reader.hpp"

namespace hearsay::store {

struct Retention {
    Tick window = 0;   ///< How far back a replay must be able to start.
    Tick spacing = 0;  ///< Between the older snapshots.
};

/// Those of `all`, oldest first, that need not be kept. The newest two that are sound stay, and so do damaged ones.
std::vector<int64_t> surplus_snapshots(std::vector<SnapshotInfo> all, Retention retention);

/// Is told of rows that lie on a bad page, which SQLite cannot delete. They stay, and the rest is still done.
using OnBadPage = std::function<void(const std::string&)>;

/// Deletes those, and the journal from before the oldest that is left. Each transaction is small, so that the journal's
/// own get their turn.
void prune(const Database& database, Retention retention, const OnBadPage& on_bad_page);

/// Deletes what there is of snapshots that are not whole. None may be under way. One on a bad page is
/// recorded as damaged.
void clear_unfinished(const Database& database, const OnBadPage& on_bad_page);

}  // namespace hearsay::store
