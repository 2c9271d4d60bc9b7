#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "net/messages.hpp"

namespace hearsay::shard {

/// A player's inputs, let out one a tick. It evens out jitter, but never holds a lasting delay.
class InputQueue {
public:
    static constexpr size_t max_waiting = 4;

    void push(net::InboundEvent::MoveInput input) {
        if (count_ == max_waiting) pop();
        waiting_[count_++] = input;
    }

    /// This tick's direction. Once inputs have been left waiting for `patience` ticks on end, one is skipped.
    std::optional<Vec2> take(Ticks patience) {
        ticks_backed_up_ = count_ > 1 ? ticks_backed_up_ + 1 : 0;
        if (ticks_backed_up_ > patience) pop();
        return count_ == 0 ? std::nullopt : std::optional(pop());
    }

    void skip_all() {
        while (count_ > 0) pop();
    }

    /// The number of the last one taken or skipped.
    uint32_t last() const { return last_; }

private:
    Vec2 pop() {
        const net::InboundEvent::MoveInput oldest = waiting_[0];
        std::shift_left(waiting_.begin(), waiting_.end(), 1);
        --count_;
        last_ = oldest.number;
        return oldest.direction;
    }

    std::array<net::InboundEvent::MoveInput, max_waiting> waiting_{};
    size_t count_ = 0;
    Ticks ticks_backed_up_ = 0;
    uint32_t last_ = 0;
};

}  // namespace hearsay::shard
