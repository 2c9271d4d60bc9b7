#pragma once

#include "hearsay/save/v1/transfer.pb.h"
#include "store/codec/context.hpp"

// Zones take new rules one at a time, so a transfer may have the name from either side of a `was`.
namespace hearsay::store {

/// Lists the sender's renames, for a zone that still has the old names.
void write_renames(const Rulebook& rules, saved::EntityTransfer& transfer);

/// Gives the transfer's stats, concepts and kinds the names that they have under these rules.
void take_local_names(saved::EntityTransfer& transfer, const Rulebook& rules);

}  // namespace hearsay::store
