#pragma once

#include <map>
#include <optional>
#include <vector>

#include "cluster/zone.hpp"
#include "shard/sessions/player_registry.hpp"

namespace hearsay::shard {

/// Joins a served world to its cluster, and sees that each player logs in where their avatar is.
class ZoneLoginRouter final : cluster::LocalZone {
public:
    /// The world must be saved. Throws cluster::ZoneError.
    ZoneLoginRouter(cluster::BrokerClient& broker_client, LiveWorld& world, PlayerRegistry& player_registry,
                    Sessions& sessions, cluster::ZoneOptions options)
        : world_(world),
          player_registry_(player_registry),
          sessions_(sessions),
          zone_(*this, broker_client, std::move(options)) {}

    /// Lets travellers in and out, and returns the arrivals to act on now. A player who is not known here is held
    /// back, with all that they send, until the cluster's directory has answered. One who follows their avatar is
    /// excused an expired token.
    std::vector<net::InboundEvent> filter_inbound(std::vector<net::InboundEvent> inbound_events, bool is_paused);

    /// Seats a player whom `filter_inbound` has let through, or sends them to where their avatar is.
    void attach_player(Session& session);

    /// Gives up on those that are held back, and returns their connections.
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
    void note_arrival(EntityId transfer, const std::string& login) override;

    /// Whether the login is the one that was driving its avatar when that went through a portal, to or from here.
    /// For an avatar that is here, that holds only once.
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
    std::map<net::ConnectionId, net::DisconnectInfo> verdicts_;  ///< On those just released who may not come in.
    std::vector<net::ConnectionId> leavers_;                     ///< Whose avatars are on their way to another zone.
    std::map<std::string, std::string> departed_;                ///< Login fingerprints, by absent player.
    cluster::Zone zone_;
};

/// Tells a client to try again shortly.
net::DisconnectInfo zone_unavailable(std::string why);

}  // namespace hearsay::shard
