#pragma once

#include <deque>
#include <map>
#include <vector>

#include "cluster/peer_table.hpp"
#include "cluster/reassembler.hpp"
#include "cluster/zone_metrics.hpp"

namespace hearsay::cluster {

/// The hand-off. A traveller is sent only once its departure is on disk, and again until a receipt comes. A receipt is
/// sent only once the arrival is on disk, and again whenever the traveller is. So the broker may lose, repeat or
/// reorder anything, and either zone may crash at any moment. Nothing here needs saving.
class HandoffProtocol {
public:
    HandoffProtocol(LocalZone& local_zone, const PeerTable& peers, ZoneMetrics& metrics)
        : local_zone_(local_zone), peers_(peers), metrics_(metrics) {}

    /// Returns the one who walked in, if the piece completed a traveller who could.
    EntityId take_fragment(const save::v1::ZoneMessage& zone_message);
    void take_ack(const save::v1::ZoneMessage& zone_message);

    /// Appends the pieces and receipts that are due.
    void send_due(double now_s, std::vector<Envelope>& out);

private:
    struct Attempts {
        uint64_t mark = 0;  ///< Of the departure.
        double next_at_s = 0, pause_s = 0;
    };

    void owe_ack(const save::v1::ZoneMessage& fragment);
    void send_transfers(const std::string& zone, const ZoneTransferState::Outbox& outbox, double now_s,
                        std::vector<Envelope>& out);

    LocalZone& local_zone_;
    const PeerTable& peers_;
    ZoneMetrics& metrics_;
    std::map<std::pair<uint64_t, uint64_t>, Reassembler> reassemblers_;  ///< By the sender's history, and its store's.
    std::map<std::string, std::map<uint64_t, Attempts>> attempts_;
    std::deque<std::pair<uint64_t, Envelope>> acks_;  ///< Each with the mark that it waits for.
    std::set<std::string> reasons_logged_;
};

}  // namespace hearsay::cluster
