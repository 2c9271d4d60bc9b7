#pragma once

#include "cluster/broker_client.hpp"
#include "cluster/event_publisher.hpp"
#include "cluster/handoff_protocol.hpp"
#include "cluster/portals.hpp"

namespace hearsay::cluster {

/// One zone of a cluster: drives heartbeats, zone hand-off and event publishing. Call it from the tick thread, and only
/// while the BrokerClient holds the lease.
class Zone {
public:
    /// Gives the world this zone's identity if it has none. Recovery has already refused another zone's world.
    Zone(LocalZone& local_zone, BrokerClient& broker_client, ZoneOptions options);

    /// Call before each tick. Handles incoming zone messages and starts transfers for entities in portals. No entity
    /// arrives or leaves while the world is paused. Returns the directory's answers.
    std::vector<BrokerClient::Incoming::Answer> exchange(bool is_paused);

    void note_tick() { event_publisher_.post_emissions(); }

    /// Passes everything due to the BrokerClient. Call after the tick's logins, and again when more is durable.
    void dispatch();

    /// Asks the directory which zone knows the player, and lists this zone if none does.
    void look_up_player(std::string player) { outgoing_.player_lookups.push_back(std::move(player)); }
    void list(std::string player) { outgoing_.players.push_back(std::move(player)); }
    void unlist(std::string player) { outgoing_.rejected_players.push_back(std::move(player)); }

    /// Null unless that zone is up.
    const PeerStatus* find(const std::string& zone) const { return peers_.find(zone, uptime_s()); }

    ZoneMetrics metrics() const;

private:
    void found();
    void read_zone_message(const std::string& bytes, bool is_paused);
    void note_arrival(EntityId entity);
    void list_all_players();

    LocalZone& local_zone_;
    BrokerClient& broker_client_;
    const ZoneOptions options_;
    ZoneMetrics metrics_;
    PeerTable peers_{local_zone_, options_};
    HandoffProtocol handoff_{local_zone_, peers_, metrics_};
    Portals portals_{local_zone_, peers_, metrics_};
    EventPublisher event_publisher_{local_zone_, options_.max_outbound_events, metrics_};
    BrokerClient::Outgoing outgoing_;
    std::optional<uint64_t> identity_mark_;  ///< The batch that saves the identity. Reset once it is registered.
    double heartbeat_at_s_ = 0;
    bool owes_players_ = false;
};

}  // namespace hearsay::cluster
