#pragma once

#include <string>
#include <vector>

namespace hearsay::store {

/// Online backup: makes a consistent copy of a store, even one in use, in a folder that has none. The copy appears
/// atomically and keeps the store's format. It gets a new history id, since it lacks whatever happens later.
/// Returns what was left out because SQLite could not read it. Throws StoreError.
std::vector<std::string> back_up(const std::string& from, const std::string& to);

}  // namespace hearsay::store
