#pragma once

#include "shard/live_world.hpp"
#include "shard/updates/notice_log.hpp"

namespace hearsay::shard {

/// Call after each tick. Adds a notice for each of its `emit` effects.
void note_emissions(const LiveWorld& world, NoticeLog& notices);

/// Sends a watching host the open intents that it has not received, until its send queue is crowded. Intents bypass the
/// notice log, where their volume would evict notices that hosts must not miss.
void send_intents(LiveWorld& world, Session& session);

}  // namespace hearsay::shard
