#pragma once

#include <chrono>
#include <cstdint>

namespace hearsay::net {

using Instant = std::chrono::steady_clock::time_point;

inline double seconds_between(Instant from, Instant to) { return std::chrono::duration<double>(to - from).count(); }

/// Rate limits, size limits and timeouts for clients. Each refusal names the flag that raises the limit.
struct NetLimits {
    uint64_t connections = 10'000;
    uint64_t message_bytes = uint64_t{64} << 10U;
    uint64_t host_message_bytes = uint64_t{4} << 20U;
    uint64_t commands_per_second = 200;
    uint64_t host_commands_per_second = 100'000;
    double hello_s = 5;
    double idle_s = 30;
    uint64_t queued_bytes = uint64_t{8} << 20U;  ///< For one client, in each direction.
    uint64_t view_entities = 256;
    uint64_t spectator_view_entities = 20'000;
    uint64_t keys = 100'000;
    uint64_t notices = 100'000;
    uint64_t guests = 10'000;
};

}  // namespace hearsay::net
