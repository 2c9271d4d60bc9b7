#pragma once

#include "hearsay/save/v1/border.pb.h"
#include "sim/border.hpp"
#include "store/codec/coding.hpp"

namespace hearsay::store {

void write(const ZoneIdentity& identity, saved::ZoneIdentity* out);
ZoneIdentity read(const saved::ZoneIdentity& identity);

void write(const Border& border, saved::Border* out);
Border read(const saved::Border& from);

}  // namespace hearsay::store
