#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "cluster/peer_table.hpp"
#include "cluster/zone_metrics.hpp"

namespace hearsay::cluster {

/// The trigger for zone hand-off: starts a transfer for each agent or avatar that stands in an open portal.
class Portals {
public:
    Portals(LocalZone& local_zone, const PeerTable& peers, ZoneMetrics& metrics)
        : local_zone_(local_zone), peers_(peers), metrics_(metrics) {}

    /// An entity that arrives inside a portal is ignored until it steps out, so that it does not bounce back.
    void note_arrival(EntityId id) { just_arrived_.insert(id); }

    void hand_off(bool broker_is_up, double now_s);

private:
    bool is_open(const std::string& zone, bool broker_is_up, double now_s);
    std::vector<Slot> entities_in_portal(const Portal& portal) const;

    /// Why the destination zone could not accept this entity, or empty.
    std::string rejection_reason(Slot slot, const PeerStatus& report) const;

    LocalZone& local_zone_;
    const PeerTable& peers_;
    ZoneMetrics& metrics_;
    std::set<EntityId> just_arrived_, refused_;
    std::map<std::string, std::string> unavailable_reasons_;  ///< As last logged.
    std::set<std::string> rejections_logged_;
    bool broker_has_been_up_ = false;
};

}  // namespace hearsay::cluster
