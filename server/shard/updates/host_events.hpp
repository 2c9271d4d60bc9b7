#pragma once

#include "shard/live_world.hpp"
#include "shard/updates/notice_log.hpp"

namespace hearsay::shard {

/// Once after each tick: a notice for each of its `emit` effects.
void note_emissions(const LiveWorld& world, NoticeLog& notices);

/// Sends a host that watches them the intents that still wait and that it has not had, as far as it has room.
/// Intents stay out of the notice log, where a battle's worth would push out what hosts must not miss.
void send_intents(LiveWorld& world, Session& session);

}  // namespace hearsay::shard
