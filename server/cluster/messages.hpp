#pragma once

#include <cstdint>
#include <string>

/// Messages between the tick thread and the broker thread.
namespace hearsay::cluster {

/// A serialized `saved::ZoneMessage`.
struct Envelope {
    std::string to;  ///< A zone's name, or empty for a heartbeat, which is broadcast.
    std::string zone_message;
};

struct StreamEvent {
    uint64_t number = 0;
    std::string name, json;
    std::string id;  ///< Deduplication id: the same on every retry.
};

/// Max size of one fragment of a transfer. Well under NATS's default max payload of 1 MiB.
constexpr size_t fragment_bytes = size_t{256} << 10U;

}  // namespace hearsay::cluster
