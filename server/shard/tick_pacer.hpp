#pragma once

#include <cstdint>

#include "net/net_limits.hpp"

namespace hearsay::shard {

/// Says when each tick starts. A little lost time is made up gently, and more than that is given up.
class TickPacer {
public:
    static constexpr int max_ticks_behind = 5;

    explicit TickPacer(net::Instant first_start) : due_(first_start), last_start_(first_start) {}

    /// Call when a tick has ended. Never earlier than `now`.
    net::Instant next_start(net::Instant now, int tick_rate);

    /// Ticks that started more than half a period after they were due, and ticks given up.
    uint64_t late() const { return late_; }
    uint64_t skipped() const { return skipped_; }

private:
    net::Instant due_, last_start_;
    uint64_t late_ = 0, skipped_ = 0;
};

}  // namespace hearsay::shard
