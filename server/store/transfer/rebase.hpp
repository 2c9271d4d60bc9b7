#pragma once

#include "hearsay/save/v1/transfer.pb.h"
#include "store/codec/context.hpp"

namespace hearsay::store {

/// Fits what a traveller knows to the zone that it enters. Its times follow this tick rate, and its associations keep
/// their present strength under these half-lives. Places on the old map mean nothing on this one, so all that it knows
/// of is believed to lie where it came in: back through the portal.
void rebase_transfer(saved::EntityTransfer& transfer, const Decoder& decoder);

}  // namespace hearsay::store
