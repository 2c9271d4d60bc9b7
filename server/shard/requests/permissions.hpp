#pragma once

#include "shard/sessions/session.hpp"

namespace hearsay::shard {

/// Authorization by role: why the session may not make the request, or null if it may.
const char* missing_permission(const Session& session, const v1::Request& request);

/// Whether it is a host request whose effect outlasts its connection. Only those use keys and wait for the disk.
bool is_durable_change(const v1::Request& request);

}  // namespace hearsay::shard
