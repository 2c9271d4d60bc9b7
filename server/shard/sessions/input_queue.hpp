#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "net/messages.hpp"

namespace hearsay::shard {

/// Input jitter buffer: releases one of a player's inputs per tick, and drops some to avoid lasting latency.
class InputQueue {
public:
    static constexpr size_t max_waiting = 4;

    void push(net::InboundEvent::MoveInput input) {
        if (count_ == max_waiting) pop();
        waiting_[count_++] = input;
    }

    /// This tick's direction. Drops one input once the queue has been backed up for over `patience` ticks in a row.
    std::optional<Vec2> take(Ticks patience) {
        ticks_backed_up_ = count_ > 1 ? ticks_backed_up_ + 1 : 0;
        if (ticks_backed_up_ > patience) pop();
        return count_ == 0 ? std::nullopt : std::optional(pop());
    }

    void skip_all() {
        while (count_ > 0) pop();
    }

    /// The sequence number of the last input taken or dropped.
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
