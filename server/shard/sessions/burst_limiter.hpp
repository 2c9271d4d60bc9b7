#pragma once

#include <deque>
#include <map>
#include <vector>

#include "net/messages.hpp"

namespace hearsay::shard {

/// Spreads a burst of `Spawn` and `Remove` calls over ticks. All that a connection sends after a call that has to wait
/// waits behind it, so each connection's order is kept, and no other connection is held up.
class BurstLimiter {
public:
    static constexpr size_t calls_per_tick = 1024;

    /// A connection with more than `max_queued_bytes` waiting gets the excess through at once, so nothing is dropped.
    explicit BurstLimiter(uint64_t max_queued_bytes) : max_queued_bytes_(max_queued_bytes) {}

    /// Call once a tick. Returns the events to apply now: of those that have waited, and then of `arrived`.
    std::vector<net::InboundEvent> admit(std::vector<net::InboundEvent> arrived);

private:
    struct Queue {
        std::deque<net::InboundEvent> events;
        uint64_t bytes = 0;
    };

    uint64_t max_queued_bytes_;
    std::map<net::ConnectionId, Queue> queues_;  ///< None is empty.
};

}  // namespace hearsay::shard
