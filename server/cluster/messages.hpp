#pragma once

#include <cstdint>
#include <string>

/// What passes between the tick's thread and the broker's.
namespace hearsay::cluster {

/// A serialized `saved::ZoneMessage`.
struct Envelope {
    std::string to;  ///< A zone's name, or empty for a heartbeat, which goes to all.
    std::string zone_message;
};

struct StreamEvent {
    uint64_t number = 0;
    std::string name, json;
    std::string id;  ///< The same each time that it is sent.
};

/// A piece of a traveller is at most this long, which leaves room to spare in a message of NATS's usual 1 MiB.
constexpr size_t fragment_bytes = size_t{256} << 10U;

}  // namespace hearsay::cluster
