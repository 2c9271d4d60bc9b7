#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace hearsay::client {

/// Follows the server's ticks by the local clock, smoothing over the jitter in when updates come.
class RenderClock {
public:
    void note_update(int64_t tick, bool paused, uint32_t tick_rate, double now_s) {
        constexpr double max_slewed_ticks = 3;
        constexpr double slew = 0.1;
        const double error = static_cast<double>(tick) - estimate(now_s);
        const bool jumps = paused || paused_ || std::abs(error) > max_slewed_ticks;
        anchor_tick_ = jumps ? static_cast<double>(tick) : estimate(now_s) + error * slew;
        anchor_s_ = now_s;
        last_tick_ = static_cast<double>(tick);
        paused_ = paused;
        tick_rate_ = tick_rate;
    }

    /// A tick behind, so that there is nearly always an update on each side. It stops soon after the updates do.
    double render_tick(double now_s) const {
        constexpr double max_ticks_ahead = 2;
        return paused_ ? last_tick_ : std::min(estimate(now_s) - 1, last_tick_ + max_ticks_ahead);
    }

private:
    double estimate(double now_s) const { return anchor_tick_ + (now_s - anchor_s_) * tick_rate_; }

    double anchor_tick_ = 0, anchor_s_ = 0, last_tick_ = 0, tick_rate_ = 0;
    bool paused_ = true;
};

}  // namespace hearsay::client
