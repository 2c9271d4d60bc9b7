#pragma once

#include "shard/live_world.hpp"
#include "shard/sessions/session.hpp"

namespace hearsay::shard {

/// Tells the client where those in its view are aiming, so that it can mark the ground before the blow lands.
/// Call after View::advance. Safe to call in parallel for different sessions.
void write_aims(const LiveWorld& world, Session& session, v1::Update& update);

}  // namespace hearsay::shard
