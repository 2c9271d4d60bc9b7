#pragma once

#include <map>
#include <optional>
#include <string>

#include "shard/live_world.hpp"
#include "shard/sessions/guest_cache.hpp"
#include "shard/shard_options.hpp"
#include "shard/updates/notice_log.hpp"

namespace hearsay::shard {

/// Online players: each one's avatar, the one connection that controls it, and its reconnect grace period (linger).
class PlayerRegistry {
public:
    /// Avatars in a restored world start to linger, as if their players had just disconnected.
    PlayerRegistry(LiveWorld& world, NoticeLog& notices, const ShardOptions& options);

    /// Gives the session its avatar, taking over from any other session. On failure, disconnects it with the reason.
    void attach_player(Session& session, Sessions& sessions);

    /// Call when the session ends. Its avatar lingers, unless another session has taken it over.
    void detach_player(const Session& session);

    /// Call when an avatar arrives by zone hand-off. It lingers until its player reconnects here.
    void expect(const std::string& player, EntityId avatar, std::string fingerprint);

    /// Whether a handed-off avatar is waiting for exactly this login. True only once.
    bool redeem_hand_off(const net::Login& login);

    /// The fingerprint of the login that controls the avatar, or that the avatar waits for. Empty if there is none.
    std::string fingerprint_of(const std::string& player) const;

    /// Call just before the avatar leaves for another zone. Returns the connection that controlled it.
    std::optional<net::ConnectionId> hand_off_player(const std::string& player, const std::string& zone);

    /// Logs out the avatars whose linger time has run out.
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
