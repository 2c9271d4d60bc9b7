#pragma once

#include "hearsay/save/v1/transfer.pb.h"
#include "sim/zone_transfer_state.hpp"
#include "store/codec/context.hpp"

namespace hearsay::store {

void write(const ZoneIdentity& identity, saved::ZoneIdentity* out);
ZoneIdentity read(const saved::ZoneIdentity& identity);

void write(const ZoneTransferState& transfer_state, saved::ZoneTransferState* out);
ZoneTransferState read(const saved::ZoneTransferState& from);

}  // namespace hearsay::store
