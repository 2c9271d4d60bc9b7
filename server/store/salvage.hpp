#pragma once

#include <string>
#include <vector>

#include "store/database.hpp"

namespace hearsay::store {

/// Copies the readable rows of a corrupt store into a blank database, in one read transaction. Returns the snapshots
/// that it left out. A lost batch or record becomes a row that fails its checksum, so that the loss is still detected
/// in the copy. Throws StoreError.
std::vector<std::string> salvage(const Database& source, const Database& copy);

/// Appends such a row to the journal, for the batches that were lost with the write-ahead log.
void append_lost_batch(const Database& copy);

}  // namespace hearsay::store
