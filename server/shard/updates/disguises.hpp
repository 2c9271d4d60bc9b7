#pragma once

#include "shard/live_world.hpp"
#include "shard/sessions/session.hpp"

namespace hearsay::shard {

/// Adds what others take entities for, where that has changed. A player is told only of its own avatar.
void write_disguises(const LiveWorld& world, Session& session, v1::Update& update);

}  // namespace hearsay::shard
