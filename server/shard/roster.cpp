#include "shard/roster.hpp"

#include <spdlog/spdlog.h>

#include "core/text/user_text.hpp"
#include "hearsay/v1/wire.pb.h"
#include "sim/sim_state.hpp"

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

Roster::Roster(LiveWorld& world, NoticeLog& notices, const ShardOptions& options)
    : world_(world),
      notices_(notices),
      linger_s_(options.linger_s),
      // With a secret every player has a token's name, whatever it looks like.
      guests_(world, options.gateway.secret ? 0 : options.gateway.limits.guests) {
    for (const auto& [name, player] : world.simulation().state().world.players)
        if (player.online) seats_[name] = {.avatar = player.id, .leaves_at = end_of_linger()};
}

Tick Roster::end_of_linger() const {
    return world_.scene().tick + static_cast<Tick>(linger_s_ * world_.rules().tick_rate);
}

void Roster::seat(Session& session, Sessions& sessions) {
    std::string& player = session.login.name;
    if (player.empty()) player = new_guest_name();
    const CommandResult joined = world_.apply(join_of(session.login, world_.simulation().terrain()));
    if (!joined.ok()) {
        const bool is_over_claims = joined.refusal == Refusal::no_such_name || joined.refusal == Refusal::invalid;
        session.outbox.dismiss(is_over_claims
                                   ? net::DisconnectInfo{v1::DISCONNECT_REASON_BAD_LOGIN,
                                                         "the token does not fit this world: " + joined.message}
                                   : net::DisconnectInfo{v1::DISCONNECT_REASON_CANNOT_JOIN, joined.message});
        return;
    }
    session.avatar = joined.entity;
    const auto [seat, is_new] = seats_.try_emplace(player);
    if (const std::optional<net::ConnectionId> controller = seat->second.controller)
        sessions.at(*controller)
            .outbox.dismiss({v1::DISCONNECT_REASON_TAKEN_OVER, "the player has logged in elsewhere"});
    seat->second = {.avatar = session.avatar, .controller = session.id, .fingerprint = session.login.fingerprint};
    if (is_new) announce_join(player, session.avatar);
}

void Roster::announce_join(const std::string& player, EntityId avatar) {
    v1::Notice notice;
    describe_presence(world_, player, avatar, *notice.mutable_joined());
    notices_.add(std::move(notice), world_.scene().tick);
    spdlog::info("'{}' joined, as entity {}", printable(player), raw(avatar));
}

void Roster::expect(const std::string& player, EntityId avatar, std::string fingerprint) {
    constexpr double time_to_follow_s = 15;
    const Tick leaves_at = world_.scene().tick + world_.rules().ticks(time_to_follow_s);
    seats_[player] = {
        .avatar = avatar, .leaves_at = std::max(leaves_at, end_of_linger()), .fingerprint = std::move(fingerprint)};
    announce_join(player, avatar);
}

bool Roster::redeem_hand_off(const net::Login& login) {
    const auto seat = seats_.find(login.name);
    if (seat == seats_.end() || seat->second.controller || seat->second.fingerprint != login.fingerprint) return false;
    seat->second.fingerprint.clear();
    return true;
}

std::string Roster::fingerprint_of(const std::string& player) const {
    const auto seat = seats_.find(player);
    return seat == seats_.end() ? "" : seat->second.fingerprint;
}

std::optional<net::ConnectionId> Roster::see_off(const std::string& player, const std::string& zone) {
    const auto seat = seats_.extract(player);
    if (!seat) return std::nullopt;
    v1::Notice notice;
    describe_presence(world_, player, seat.mapped().avatar, *notice.mutable_left());
    notices_.add(std::move(notice), world_.scene().tick);
    spdlog::info("'{}' left for the zone '{}'", printable(player), zone);
    return seat.mapped().controller;
}

void Roster::unseat(const Session& session) {
    const auto seat = seats_.find(session.login.name);
    if (seat == seats_.end() || seat->second.controller != session.id) return;
    seat->second.controller.reset();
    seat->second.fingerprint.clear();
    seat->second.leaves_at = end_of_linger();
}

void Roster::expire() {
    const Tick now = world_.scene().tick;
    std::erase_if(seats_, [&](const auto& entry) {
        const auto& [player, seat] = entry;
        if (seat.leaves_at > now) return false;
        v1::Notice notice;
        describe_presence(world_, player, seat.avatar, *notice.mutable_left());
        notices_.add(std::move(notice), now);
        world_.apply(command::Leave{player});
        guests_.note_leaving(player);
        spdlog::info("'{}' left", printable(player));
        return true;
    });
}

}  // namespace hearsay::shard
