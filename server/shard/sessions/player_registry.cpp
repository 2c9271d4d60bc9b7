#include "shard/sessions/player_registry.hpp"

#include <spdlog/spdlog.h>

#include "core/text/user_text.hpp"
#include "hearsay/v1/wire.pb.h"
#include "sim/api/players.hpp"

namespace hearsay::shard {
namespace {

void describe_presence(const LiveWorld& world, const std::string& player, EntityId avatar, v1::Presence& out) {
    out.set_player(player);
    out.set_avatar(raw(avatar));
    write_stats(world, avatar, out);
}

command::Join join_of(const net::Login& login, const Terrain& terrain) {
    const auto& [kind, at, stats] = login.avatar;
    command::Join join{login.name, kind};
    if (!at.empty()) join.at = terrain.ground_at({at[0], at[1], at.size() > 2 ? at[2] : 0});
    for (const auto& [name, value] : stats) join.stats.push_back({name, value});
    return join;
}

}  // namespace

PlayerRegistry::PlayerRegistry(LiveWorld& world, NoticeLog& notices, const ShardOptions& options)
    : world_(world),
      notices_(notices),
      linger_s_(options.linger_s),
      // With a secret, every name comes from a token, so no player is a guest.
      guests_(world, options.gateway.secret ? 0 : options.gateway.limits.guests) {
    for (const PlayerInfo& player : list_players(world.simulation()))
        if (player.online) player_entries_[player.name] = {.avatar = player.avatar, .leaves_at = end_of_linger()};
}

Tick PlayerRegistry::end_of_linger() const {
    return world_.scene().tick + static_cast<Tick>(linger_s_ * world_.rules().tick_rate);
}

void PlayerRegistry::attach_player(Session& session, Sessions& sessions) {
    std::string& player = session.login.name;
    if (player.empty()) player = new_guest_name();
    const CommandResult joined = world_.apply(join_of(session.login, world_.simulation().terrain()));
    if (!joined.ok()) {
        const bool is_over_claims = joined.refusal == Refusal::no_such_name || joined.refusal == Refusal::invalid;
        session.send_queue.disconnect(is_over_claims
                                          ? net::DisconnectInfo{v1::DISCONNECT_REASON_BAD_LOGIN,
                                                                "the token does not fit this world: " + joined.message}
                                          : net::DisconnectInfo{v1::DISCONNECT_REASON_CANNOT_JOIN, joined.message});
        return;
    }
    session.avatar = joined.entity;
    const auto [player_entry, is_new] = player_entries_.try_emplace(player);
    if (const std::optional<net::ConnectionId> controller = player_entry->second.controller)
        sessions.at(*controller)
            .send_queue.disconnect({v1::DISCONNECT_REASON_TAKEN_OVER, "the player has logged in elsewhere"});
    player_entry->second = {
        .avatar = session.avatar, .controller = session.id, .fingerprint = session.login.fingerprint};
    if (is_new) announce_join(player, session.avatar);
}

void PlayerRegistry::announce_join(const std::string& player, EntityId avatar) {
    v1::Notice notice;
    describe_presence(world_, player, avatar, *notice.mutable_joined());
    notices_.add(std::move(notice), world_.scene().tick);
    spdlog::info("'{}' joined, as entity {}", printable(player), raw(avatar));
}

void PlayerRegistry::expect(const std::string& player, EntityId avatar, std::string fingerprint) {
    constexpr double time_to_follow_s = 15;
    const Tick leaves_at = world_.scene().tick + world_.rules().ticks(time_to_follow_s);
    player_entries_[player] = {
        .avatar = avatar, .leaves_at = std::max(leaves_at, end_of_linger()), .fingerprint = std::move(fingerprint)};
    announce_join(player, avatar);
}

bool PlayerRegistry::redeem_hand_off(const net::Login& login) {
    const auto player_entry = player_entries_.find(login.name);
    if (player_entry == player_entries_.end() || player_entry->second.controller ||
        player_entry->second.fingerprint != login.fingerprint)
        return false;
    player_entry->second.fingerprint.clear();
    return true;
}

std::string PlayerRegistry::fingerprint_of(const std::string& player) const {
    const auto player_entry = player_entries_.find(player);
    return player_entry == player_entries_.end() ? "" : player_entry->second.fingerprint;
}

std::optional<net::ConnectionId> PlayerRegistry::hand_off_player(const std::string& player, const std::string& zone) {
    const auto player_entry = player_entries_.extract(player);
    if (!player_entry) return std::nullopt;
    v1::Notice notice;
    describe_presence(world_, player, player_entry.mapped().avatar, *notice.mutable_left());
    notices_.add(std::move(notice), world_.scene().tick);
    spdlog::info("'{}' left for the zone '{}'", printable(player), zone);
    return player_entry.mapped().controller;
}

void PlayerRegistry::detach_player(const Session& session) {
    const auto player_entry = player_entries_.find(session.login.name);
    if (player_entry == player_entries_.end() || player_entry->second.controller != session.id) return;
    player_entry->second.controller.reset();
    player_entry->second.fingerprint.clear();
    player_entry->second.leaves_at = end_of_linger();
}

void PlayerRegistry::expire() {
    const Tick now = world_.scene().tick;
    std::erase_if(player_entries_, [&](const auto& entry) {
        const auto& [player, player_entry] = entry;
        if (player_entry.leaves_at > now) return false;
        v1::Notice notice;
        describe_presence(world_, player, player_entry.avatar, *notice.mutable_left());
        notices_.add(std::move(notice), now);
        world_.apply(command::Leave{player});
        guests_.note_leaving(player);
        spdlog::info("'{}' left", printable(player));
        return true;
    });
}

}  // namespace hearsay::shard
