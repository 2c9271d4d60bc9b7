#pragma once

#include <vector>

#include "cluster/homeland.hpp"
#include "cluster/mail.hpp"
#include "cluster/zone_readings.hpp"

namespace hearsay::cluster {

/// Carries `emit` events to the stream. Each is saved with its tick, sent once that is on disk, and kept until the
/// stream has it.
class EventPublisher {
public:
    EventPublisher(Homeland& home, uint64_t max_waiting, ZoneReadings& readings)
        : home_(home), max_waiting_(max_waiting), readings_(readings), sent_(home.transfer_state().published) {}

    /// Right after a tick.
    void post_emissions();

    void note_published(uint64_t number);

    /// Those that have become durable since the last call.
    std::vector<StreamEvent> take_due();

private:
    void log_drops();
    uint64_t last_number() const {
        return home_.transfer_state().published + home_.transfer_state().outbound_events.size();
    }

    Homeland& home_;
    uint64_t max_waiting_;
    ZoneReadings& readings_;
    uint64_t sent_;
    uint64_t marked_ = 0, mark_ = 0;                           ///< Those up to `marked_` wait for `mark_`.
    uint64_t dropped_for_backlog_ = 0, dropped_for_size_ = 0;  ///< And not yet logged.
    Tick quiet_until_ = 0;
};

}  // namespace hearsay::cluster
