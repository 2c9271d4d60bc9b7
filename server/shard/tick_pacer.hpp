#pragma once

#include <cstdint>

#include "net/net_limits.hpp"

namespace hearsay::shard {

/// Tick pacing for a fixed timestep: computes when each tick starts. Catches up gradually after a short delay, and
/// skips ticks when more than `max_ticks_behind` are overdue.
class TickPacer {
public:
    static constexpr int max_ticks_behind = 5;

    explicit TickPacer(net::Instant first_start) : due_(first_start), last_start_(first_start) {}

    /// Call when a tick ends. The result is never earlier than `now`.
    net::Instant next_start(net::Instant now, int tick_rate);

    /// Counts of ticks that started over half a period late, and of ticks skipped.
    uint64_t late() const { return late_; }
    uint64_t skipped() const { return skipped_; }

private:
    net::Instant due_, last_start_;
    uint64_t late_ = 0, skipped_ = 0;
};

}  // namespace hearsay::shard
