#pragma once

#include "shard/session.hpp"

namespace hearsay::shard {

/// Why the session may not make the call, or null.
const char* what_is_lacking(const Session& session, const v1::Request& request);

/// Whether it is a host's call whose effect outlasts its connection. Only those heed a key, and wait for the disk.
bool is_lasting_change(const v1::Request& request);

}  // namespace hearsay::shard
