#include "shard/sessions/burst_limiter.hpp"

#include <algorithm>

#include "hearsay/v1/calls.pb.h"

namespace hearsay::shard {
namespace {

const v1::Request* request_in(const net::InboundEvent& event) {
    const auto* const received = std::get_if<net::InboundEvent::RequestReceived>(&event.what);
    return received == nullptr ? nullptr : received->request.get();
}

bool is_limited(const net::InboundEvent& event) {
    const v1::Request* const request = request_in(event);
    return request != nullptr && (request->has_spawn() || request->has_remove());
}

uint64_t queued_size(const net::InboundEvent& event) {
    constexpr uint64_t framing = 8;
    const v1::Request* const request = request_in(event);
    return framing + (request == nullptr ? 0 : request->ByteSizeLong());
}

}  // namespace

std::vector<net::InboundEvent> BurstLimiter::admit(std::vector<net::InboundEvent> arrived) {
    std::vector<net::InboundEvent> admitted;
    size_t calls = 0;
    const auto let_through = [&](net::InboundEvent& event) {
        calls += is_limited(event) ? 1 : 0;
        admitted.push_back(std::move(event));
    };
    const size_t share = std::max<size_t>(calls_per_tick / std::max<size_t>(queues_.size(), 1), 1);
    for (auto entry = queues_.begin(); entry != queues_.end();) {
        auto& [events, bytes] = entry->second;
        for (const size_t limit = calls + share;
             !events.empty() && (calls < limit || !is_limited(events.front()) || bytes > max_queued_bytes_);
             events.pop_front()) {
            bytes -= queued_size(events.front());
            let_through(events.front());
        }
        entry = events.empty() ? queues_.erase(entry) : std::next(entry);
    }
    for (net::InboundEvent& event : arrived) {
        if (!queues_.contains(event.from) && (calls < calls_per_tick || !is_limited(event))) {
            let_through(event);
        } else {
            Queue& queue = queues_[event.from];
            queue.bytes += queued_size(event);
            queue.events.push_back(std::move(event));
        }
    }
    return admitted;
}

}  // namespace hearsay::shard
