#pragma once

#include <algorithm>
#include <bit>

#include "core/ids.hpp"

namespace hearsay {

/// How often agents think. Their ids stagger the thinks evenly over the ticks.
class ThinkInterval {
public:
    ThinkInterval(float think_rate, int tick_rate)
        : period_(static_cast<uint64_t>(std::clamp(tick_rate / static_cast<double>(think_rate), 1.0, 1e9) * one)),
          needs_division_(!std::has_single_bit(period_)) {}

    /// The agent's first think tick after `now`.
    Tick next_think_tick(EntityId agent, Tick now) const {
        const uint64_t along = (static_cast<uint64_t>(now + 1) + (raw(agent) & 0xffffffffU)) * one;
        const uint64_t phase = needs_division_ ? along % period_ : along & (period_ - 1);
        return now + 1 + static_cast<Tick>(phase < one ? 0 : (period_ - phase + one - 1) / one);
    }

private:
    static constexpr uint64_t one = 1U << 16U;

    uint64_t period_;  ///< In 65,536ths of a tick, so that a rate need not divide the tick rate.
    bool needs_division_;
};

}  // namespace hearsay
