#pragma once

#include <deque>
#include <map>
#include <vector>

#include "cluster/peer_table.hpp"
#include "cluster/reassembler.hpp"
#include "cluster/zone_metrics.hpp"

namespace hearsay::cluster {

/// Zone hand-off: exactly-once entity transfer by retransmission and deduplication.
/// A transfer is sent only once its departure is durable, and resent until it is acked. An ack is sent only once the
/// arrival is durable, and again for each duplicate. So the broker may lose, duplicate or reorder messages, and either
/// zone may crash at any time. This class has no state that needs saving.
class HandoffProtocol {
public:
    HandoffProtocol(LocalZone& local_zone, const PeerTable& peers, ZoneMetrics& metrics)
        : local_zone_(local_zone), peers_(peers), metrics_(metrics) {}

    /// Returns the imported entity if the fragment completed a transfer that was admitted, else `invalid_entity`.
    EntityId take_fragment(const save::v1::ZoneMessage& zone_message);
    void take_ack(const save::v1::ZoneMessage& zone_message);

    /// Appends the fragments and acks that are due. Retries use exponential backoff.
    void send_due(double now_s, std::vector<Envelope>& out);

private:
    struct Attempts {
        uint64_t mark = 0;  ///< The journal batch that holds the departure.
        double next_at_s = 0, backoff_s = 0;
    };

    void owe_ack(const save::v1::ZoneMessage& fragment);
    void send_transfers(const std::string& zone, const ZoneTransferState::Outbox& outbox, double now_s,
                        std::vector<Envelope>& out);

    LocalZone& local_zone_;
    const PeerTable& peers_;
    ZoneMetrics& metrics_;
    std::map<std::pair<uint64_t, uint64_t>, Reassembler> reassemblers_;  ///< By the sender's zone and store histories.
    std::map<std::string, std::map<uint64_t, Attempts>> attempts_;
    std::deque<std::pair<uint64_t, Envelope>> acks_;  ///< Each with the journal batch that it waits for.
    std::set<std::string> reasons_logged_;
};

}  // namespace hearsay::cluster
