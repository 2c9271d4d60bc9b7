#pragma once

#include <map>
#include <optional>
#include <vector>

#include "cluster/zone.hpp"
#include "shard/sessions/player_registry.hpp"

namespace hearsay::shard {

/// The player side of zone hand-off: joins the shard to its cluster and redirects each login to its avatar's zone.
class ZoneLoginRouter final : cluster::LocalZone {
public:
    /// The world must be saved. Throws cluster::ZoneError.
    ZoneLoginRouter(cluster::BrokerClient& broker_client, LiveWorld& world, PlayerRegistry& player_registry,
                    Sessions& sessions, cluster::ZoneOptions options)
        : world_(world),
          player_registry_(player_registry),
          sessions_(sessions),
          zone_(*this, broker_client, std::move(options)) {}

    /// Runs entity transfers, and returns the inbound events to handle now. Events of an unknown player are held until
    /// the cluster's directory answers. An expired token is accepted from a player who follows a hand-off.
    std::vector<net::InboundEvent> filter_inbound(std::vector<net::InboundEvent> inbound_events, bool is_paused);

    /// Attaches a player that `filter_inbound` let through, or redirects them to their avatar's zone.
    void attach_player(Session& session);

    /// Drops all held logins and returns their connections.
    std::vector<net::ConnectionId> drop_held();

    cluster::Zone& zone() { return zone_; }

private:
    struct Held {
        std::string player;
        double ask_at_s = 0, give_up_at_s = 0;
        std::vector<net::InboundEvent> inbound_events;
    };

    const Simulation& simulation() const override { return world_.simulation(); }
    CommandResult apply_transfer_op(const save::v1::TransferOp& transfer_op) override;
    uint64_t mark() override { return world_.recorder()->promise(); }
    uint64_t durable() const override { return world_.recorder()->durable(); }
    uint64_t store_history() const override { return world_.recorder()->history(); }
    std::string login_left_with(const std::string& player) const override;
    void note_arrival(EntityId entity, const std::string& login) override;

    /// Whether this login controlled the avatar when it was handed off, to or from this zone. For an avatar that has
    /// arrived here, true only once.
    bool follows_avatar(const net::Login& login);

    bool is_unknown_player(const net::Login& login) const;
    void release_held(const std::vector<cluster::BrokerClient::Incoming::Answer>& answers,
                      std::vector<net::InboundEvent>& out);
    void attach_here(Session& session);
    void redirect_leavers();
    net::DisconnectInfo redirect_to(const std::string& zone) const;

    LiveWorld& world_;
    PlayerRegistry& player_registry_;
    Sessions& sessions_;
    std::map<net::ConnectionId, Held> held_;
    std::map<net::ConnectionId, net::DisconnectInfo> pending_disconnects_;  ///< Released logins to refuse or redirect.
    std::vector<net::ConnectionId> departing_connections_;  ///< Their avatars are in transit to another zone.
    std::map<std::string, std::string> departed_;           ///< Login fingerprints, by absent player.
    cluster::Zone zone_;
};

/// Tells a client to try again shortly.
net::DisconnectInfo zone_unavailable(std::string why);

}  // namespace hearsay::shard
