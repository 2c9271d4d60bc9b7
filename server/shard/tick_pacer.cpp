#include "shard/tick_pacer.hpp"

#include <algorithm>

namespace hearsay::shard {

net::Instant TickPacer::next_start(net::Instant now, int tick_rate) {
    const auto period = net::Instant::duration(std::chrono::seconds(1)) / tick_rate;
    due_ += period;
    if (const int64_t too_many = (now - due_) / period - max_ticks_behind; too_many > 0) {
        skipped_ += static_cast<uint64_t>(too_many);
        due_ += period * too_many;
    }
    // Catching up shortens each gap by a fifth at most, so players never see ticks come in a burst.
    last_start_ = std::max({due_, now, last_start_ + period * 4 / 5});
    if (last_start_ - due_ > period / 2) ++late_;
    return last_start_;
}

}  // namespace hearsay::shard
