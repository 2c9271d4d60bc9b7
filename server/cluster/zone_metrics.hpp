#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace hearsay::cluster {

struct ZoneMetrics {
    using ByZone = std::map<std::string, uint64_t>;

    // Current values.
    std::string name;
    uint32_t number = 0;
    bool broker_is_up = false, holds_lease = false;
    ByZone portals_open, waiting;
    uint64_t events_waiting = 0;

    // Since the world began.
    ByZone departures, arrivals;
    uint64_t events_published = 0;

    // Since the process started.
    ByZone resends, deferrals, refusals;
    uint64_t events_dropped = 0;
};

}  // namespace hearsay::cluster
