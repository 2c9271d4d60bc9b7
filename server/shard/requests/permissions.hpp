#pragma once

#include "shard/sessions/session.hpp"

namespace hearsay::shard {

/// Why the session may not make the call, or null.
const char* missing_permission(const Session& session, const v1::Request& request);

/// Whether it is a host's call whose effect outlasts its connection. Only those heed a key, and wait for the disk.
bool is_durable_change(const v1::Request& request);

}  // namespace hearsay::shard
