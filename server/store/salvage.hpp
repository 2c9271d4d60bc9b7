#pragma once

#include <string>
#include <vector>

#include "store/database.hpp"

namespace hearsay::store {

/// Copies what SQLite can still read of a store with bad pages into a blank database, row by row and as of one moment.
/// Returns the snapshots that it left out. A lost batch or record becomes a row that fails its checksum, so that the
/// copy cannot pass for whole. Throws StoreError.
std::vector<std::string> salvage(const Database& source, const Database& copy);

/// Ends the journal with such a row, for the batches that were lost with the write-ahead log.
void append_lost_batch(const Database& copy);

}  // namespace hearsay::store
