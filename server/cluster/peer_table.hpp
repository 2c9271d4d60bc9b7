#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include "cluster/local_zone.hpp"
#include "cluster/messages.hpp"
#include "cluster/zone_options.hpp"

namespace hearsay::save::v1 {
class ZoneMessage;
}

namespace hearsay::cluster {

/// The contents of a peer zone's last heartbeat.
struct PeerStatus {
    ZoneIdentity identity;
    uint64_t store_history = 0;
    double good_until_s = 0;
    std::string address, url;
    bool is_paused = false, has_players = false;
    std::set<std::string> kinds, portable_kinds;
    bool knows_me = false;
    uint64_t highest_admitted = 0;  ///< The highest transfer number that it has admitted from this zone.
    bool clashes = false;
};

/// Cluster membership and failure detection: tracks the other zones by their heartbeats.
class PeerTable {
public:
    PeerTable(LocalZone& local_zone, const ZoneOptions& options) : local_zone_(local_zone), options_(options) {}

    /// A zone message with only the sender filled in.
    save::v1::ZoneMessage message_header() const;

    /// Whether the message has the same store history as its zone's last heartbeat. The broker may still hold messages
    /// from before a restore, whose transfer numbers have since been reused.
    bool is_current(const save::v1::ZoneMessage& zone_message) const;

    Envelope heartbeat(bool is_paused) const;
    void hear(const save::v1::ZoneMessage& heartbeat, double now_s);
    void forget_statuses() { statuses_.clear(); }

    /// Null unless the zone is up and its entity ids cannot clash with those of a known zone.
    const PeerStatus* find(const std::string& zone, double now_s) const;

    /// Why no entity may be transferred to the zone now, or empty.
    std::string_view unavailable_reason(const std::string& zone, double now_s) const;

private:
    bool clashes(const ZoneIdentity& other) const;

    LocalZone& local_zone_;
    const ZoneOptions& options_;
    std::map<std::string, PeerStatus> statuses_;
};

inline double heartbeat_interval_s(const ZoneOptions& options) { return std::min(options.lease_s / 10, 1.0); }

}  // namespace hearsay::cluster
