#pragma once

#include "shard/live_world.hpp"
#include "shard/sessions/session.hpp"
#include "shard/updates/notice_log.hpp"

namespace hearsay::shard {

/// Sends the last tick's statements: an avatar's to its client, and a puppet's to the hosts, as a notice.
void send_statements(const LiveWorld& world, Sessions& sessions, NoticeLog& notices);

}  // namespace hearsay::shard
