#include "shard/zones/zone_login_router.hpp"

#include <algorithm>

#include "core/text/user_text.hpp"
#include "hearsay/save/v1/transfer.pb.h"
#include "hearsay/v1/wire.pb.h"
#include "sim/api/players.hpp"

namespace hearsay::shard {

net::DisconnectInfo zone_unavailable(std::string why) {
    return {v1::DISCONNECT_REASON_ZONE_UNAVAILABLE, std::move(why)};
}

CommandResult ZoneLoginRouter::apply_transfer_op(const save::v1::TransferOp& transfer_op) {
    if (const std::string& player = transfer_op.depart().player(); !player.empty()) {
        departed_[player] = player_registry_.fingerprint_of(player);
        if (const auto controller = player_registry_.hand_off_player(player, transfer_op.depart().zone()))
            departing_connections_.push_back(*controller);
    }
    return world_.apply_transfer_op(transfer_op);
}

std::string ZoneLoginRouter::login_left_with(const std::string& player) const {
    const auto found = departed_.find(player);
    return found == departed_.end() ? "" : found->second;
}

void ZoneLoginRouter::note_arrival(EntityId entity, const std::string& login) {
    if (const auto player = player_name_of(simulation(), entity)) {
        player_registry_.expect(*player, entity, login);
        departed_.erase(*player);
    }
}

bool ZoneLoginRouter::follows_avatar(const net::Login& login) {
    // A client that cannot reach the next zone retries here, and must be redirected again.
    if (transfer_state().absences.contains(login.name)) return login_left_with(login.name) == login.fingerprint;
    return player_registry_.redeem_hand_off(login);
}

std::vector<net::InboundEvent> ZoneLoginRouter::filter_inbound(std::vector<net::InboundEvent> inbound_events,
                                                               bool is_paused) {
    constexpr double patience_s = 5;
    const std::vector<cluster::BrokerClient::Incoming::Answer> answers = zone_.exchange(is_paused);
    redirect_leavers();
    std::vector<net::InboundEvent> ready;
    for (net::InboundEvent& inbound : inbound_events) {
        auto* const logged_in = std::get_if<net::InboundEvent::LoggedIn>(&inbound.what);
        if (logged_in != nullptr && logged_in->login.has_expired && follows_avatar(logged_in->login))
            logged_in->login.has_expired = false;
        if (logged_in != nullptr && !logged_in->login.has_expired && is_unknown_player(logged_in->login))
            held_[inbound.from] = {.player = logged_in->login.name, .give_up_at_s = cluster::uptime_s() + patience_s};
        const auto held = held_.find(inbound.from);
        (held == held_.end() ? ready : held->second.inbound_events).push_back(std::move(inbound));
    }
    release_held(answers, ready);
    return ready;
}

std::vector<net::ConnectionId> ZoneLoginRouter::drop_held() {
    std::vector<net::ConnectionId> connections;
    for (const auto& [connection, held] : std::exchange(held_, {})) connections.push_back(connection);
    return connections;
}

bool ZoneLoginRouter::is_unknown_player(const net::Login& login) const {
    return login.plays && !login.name.empty() && !find_player(simulation(), login.name) &&
           !transfer_state().absences.contains(login.name);
}

void ZoneLoginRouter::release_held(const std::vector<cluster::BrokerClient::Incoming::Answer>& answers,
                                   std::vector<net::InboundEvent>& out) {
    constexpr double ask_every_s = 0.5;
    const double now_s = cluster::uptime_s();
    for (auto entry = held_.begin(); entry != held_.end();) {
        auto& [connection, held] = *entry;
        const auto answer = std::ranges::find(answers, held.player, &cluster::BrokerClient::Incoming::Answer::player);
        if (answer == answers.end() && now_s < held.give_up_at_s) {
            if (now_s >= held.ask_at_s) {
                held.ask_at_s = now_s + ask_every_s;
                zone_.look_up_player(held.player);
            }
            ++entry;
            continue;
        }
        if (answer == answers.end()) {
            pending_disconnects_[connection] =
                zone_unavailable("the zones cannot tell just now whether this player is new");
        } else if (answer->zone != transfer_state().self.name) {
            pending_disconnects_[connection] = redirect_to(answer->zone);
        }
        std::ranges::move(held.inbound_events, std::back_inserter(out));
        entry = held_.erase(entry);
    }
}

void ZoneLoginRouter::attach_player(Session& session) {
    const std::string& player = session.login.name;

    if (auto verdict = pending_disconnects_.extract(session.id)) {
        session.send_queue.disconnect(std::move(verdict.mapped()));
    } else if (transfer_state().is_on_the_way(player)) {
        session.send_queue.disconnect(
            zone_unavailable("the avatar is on its way to '" + transfer_state().absences.at(player) + "'"));
    } else if (const auto absence = transfer_state().absences.find(player);
               absence != transfer_state().absences.end()) {
        session.send_queue.disconnect(redirect_to(absence->second));
    } else {
        attach_here(session);
    }
}

void ZoneLoginRouter::attach_here(Session& session) {
    const bool is_new = !find_player(simulation(), session.login.name);
    player_registry_.attach_player(session, sessions_);
    if (!is_new) return;
    // The lookup listed the player in this zone. Undo that on a refusal, or no other zone would admit them either.
    session.avatar == invalid_entity ? zone_.unlist(session.login.name) : zone_.list(session.login.name);
}

void ZoneLoginRouter::redirect_leavers() {
    std::erase_if(departing_connections_, [&](net::ConnectionId connection) {
        const auto session = sessions_.find(connection);
        if (session == sessions_.end()) return true;
        const std::string& player = session->second.login.name;
        if (transfer_state().is_on_the_way(player)) return false;
        const auto absence = transfer_state().absences.find(player);
        session->second.send_queue.disconnect(absence == transfer_state().absences.end()
                                                  ? zone_unavailable("the avatar has come back")
                                                  : redirect_to(absence->second));
        return true;
    });
}

net::DisconnectInfo ZoneLoginRouter::redirect_to(const std::string& zone) const {
    const std::string where = "the avatar is in the zone '" + printable(zone) + "'";
    const cluster::PeerStatus* report = zone_.find(zone);
    if (report == nullptr) return zone_unavailable(where + ", which is down");
    return {v1::DISCONNECT_REASON_REDIRECTED, where + ", at " + printable(report->address),
            net::Redirect{zone, report->address, report->url}};
}

}  // namespace hearsay::shard
