#pragma once

#include <vector>

#include "cluster/local_zone.hpp"
#include "cluster/messages.hpp"
#include "cluster/zone_metrics.hpp"

namespace hearsay::cluster {

/// Transactional outbox for `emit` events: each is saved with its tick, published to the event stream once durable, and
/// kept until the stream acknowledges it.
class EventPublisher {
public:
    EventPublisher(LocalZone& local_zone, uint64_t max_waiting, ZoneMetrics& metrics)
        : local_zone_(local_zone),
          max_waiting_(max_waiting),
          metrics_(metrics),
          sent_(local_zone.transfer_state().published) {}

    /// Call right after each tick.
    void post_emissions();

    void note_published(uint64_t number);

    /// The events that have become durable since the last call.
    std::vector<StreamEvent> take_due();

private:
    void log_drops();
    uint64_t last_number() const {
        return local_zone_.transfer_state().published + local_zone_.transfer_state().outbound_events.size();
    }

    LocalZone& local_zone_;
    uint64_t max_waiting_;
    ZoneMetrics& metrics_;
    uint64_t sent_;
    uint64_t marked_ = 0, mark_ = 0;                           ///< Events up to `marked_` wait for batch `mark_`.
    uint64_t dropped_for_backlog_ = 0, dropped_for_size_ = 0;  ///< Since the last warning.
    Tick quiet_until_ = 0;
};

}  // namespace hearsay::cluster
