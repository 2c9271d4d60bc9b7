#pragma once

#include <map>
#include <optional>
#include <string>

#include "shard/live_world.hpp"
#include "shard/sessions/guest_cache.hpp"
#include "shard/shard_options.hpp"
#include "shard/updates/notice_log.hpp"

namespace hearsay::shard {

/// The players whose avatars are in the world, and the one connection that may drive each.
class PlayerRegistry {
public:
    /// The avatars that a restored world has in it linger, as if their players had just lost their connections.
    PlayerRegistry(LiveWorld& world, NoticeLog& notices, const ShardOptions& options);

    /// Gives the session its avatar, taking it from any other; or dismisses the session, saying why not.
    void attach_player(Session& session, Sessions& sessions);

    /// The session has ended. Its avatar lingers, unless another has taken it over.
    void detach_player(const Session& session);

    /// The player's avatar has come through a portal, and waits for them to follow.
    void expect(const std::string& player, EntityId avatar, std::string fingerprint);

    /// Whether an avatar that has come through a portal still waits for this very login. True only once.
    bool redeem_hand_off(const net::Login& login);

    /// Of the login that drives the player's avatar, or that it waits for. Empty when there is none.
    std::string fingerprint_of(const std::string& player) const;

    /// It is about to go through one. Returns the connection that was driving it.
    std::optional<net::ConnectionId> hand_off_player(const std::string& player, const std::string& zone);

    /// Takes out the avatars that have lingered long enough.
    void expire();

    size_t size() const { return player_entries_.size(); }

private:
    struct PlayerEntry {
        EntityId avatar = invalid_entity;
        std::optional<net::ConnectionId> controller;
        Tick leaves_at = never;
        std::string fingerprint{};
    };

    Tick end_of_linger() const;
    void announce_join(const std::string& player, EntityId avatar);

    LiveWorld& world_;
    NoticeLog& notices_;
    double linger_s_;
    GuestCache guests_;
    std::map<std::string, PlayerEntry> player_entries_;
};

}  // namespace hearsay::shard
