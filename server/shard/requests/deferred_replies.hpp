#pragma once

#include <deque>

#include "shard/requests/response_cache.hpp"

namespace hearsay::shard {

/// Requests that are answered once a rising counter, such as the tick, reaches a given value.
class DeferredReplies {
public:
    explicit DeferredReplies(ResponseCache& responses) : responses_(responses) {}

    /// `until` must not decrease from call to call.
    void add(const PendingRequest& pending_request, uint64_t until) { waiting_.push_back({pending_request, until}); }

    void answer_up_to(uint64_t reached, const v1::Response& response) {
        for (; !waiting_.empty() && waiting_.front().until <= reached; waiting_.pop_front())
            responses_.answer(waiting_.front().pending_request, response);
    }

    bool is_empty() const { return waiting_.empty(); }
    uint64_t last_awaited() const { return waiting_.back().until; }

private:
    struct Waiting {
        PendingRequest pending_request;
        uint64_t until = 0;
    };

    ResponseCache& responses_;
    std::deque<Waiting> waiting_;
};

}  // namespace hearsay::shard
