#pragma once

#include <string>
#include <vector>

namespace hearsay::store {

/// Copies a store as of one moment, whether or not a server is using it, into a folder that has none. The copy appears
/// whole or not at all. It has a history of its own, since a server started on it will not know what came later.
/// Returns what it had to leave out because SQLite cannot read it. The copy keeps the store's format.
/// Throws StoreError.
std::vector<std::string> back_up(const std::string& from, const std::string& to);

}  // namespace hearsay::store
