#pragma once

#include "shard/live_world.hpp"
#include "shard/sessions/session.hpp"

namespace hearsay::shard {

/// Replicates dynamic obstacles: tells the client which tiles or boxes the entities in its view block.
/// Call after View::advance. Safe to call in parallel for different sessions.
void write_blocked_tiles(const LiveWorld& world, Session& session, v1::Update& update);

}  // namespace hearsay::shard
