#pragma once

#include "shard/live_world.hpp"
#include "shard/sessions/session.hpp"

namespace hearsay::shard {

/// Tells the client which entities in its view have got on a link, or off one.
/// Call after View::advance. Safe to call in parallel for different sessions.
void write_traversals(const LiveWorld& world, Session& session, v1::Update& update);

}  // namespace hearsay::shard
