#pragma once

#include <deque>

#include "shard/answers.hpp"

namespace hearsay::shard {

/// Calls that are answered once a rising count, such as the tick, has reached theirs.
class Waitlist {
public:
    explicit Waitlist(Answers& answers) : answers_(answers) {}

    /// `until` is no less than the last one's.
    void add(const Ticket& ticket, uint64_t until) { waiting_.push_back({ticket, until}); }

    void answer_up_to(uint64_t reached, const v1::Response& response) {
        for (; !waiting_.empty() && waiting_.front().until <= reached; waiting_.pop_front())
            answers_.answer(waiting_.front().ticket, response);
    }

    bool is_empty() const { return waiting_.empty(); }
    uint64_t last_awaited() const { return waiting_.back().until; }

private:
    struct Waiting {
        Ticket ticket;
        uint64_t until = 0;
    };

    Answers& answers_;
    std::deque<Waiting> waiting_;
};

}  // namespace hearsay::shard
