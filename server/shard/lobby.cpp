#include "shard/lobby.hpp"

#include "hearsay/v1/wire.pb.h"

namespace hearsay::shard {

void Lobby::take(const net::InboundEvent& inbound) {
    const net::ConnectionId id = inbound.from;
    if (const auto* const logged_in = std::get_if<net::InboundEvent::LoggedIn>(&inbound.what)) {
        if (logged_in->login.has_expired)
            return gateway_.deliver(
                {{id, {}, net::DisconnectInfo{v1::DISCONNECT_REASON_BAD_LOGIN, net::token_has_expired}}});
        Outbox outbox(id, logged_in->backlog, max_queued_bytes_);
        return hooks_.on_login(sessions_.emplace(id, Session{id, logged_in->login, std::move(outbox)}).first->second);
    }
    const auto found = sessions_.find(id);
    if (found == sessions_.end() || found->second.outbox.is_dismissed()) return;
    Session& session = found->second;
    if (const auto* const input = std::get_if<net::InboundEvent::MoveInput>(&inbound.what)) {
        if (session.avatar != invalid_entity) session.inputs.push(*input);
    } else if (const auto* const called = std::get_if<net::InboundEvent::RequestReceived>(&inbound.what)) {
        hooks_.on_call(session, *called->request);
    } else {
        end(found);
    }
}

void Lobby::send_packets() {
    std::vector<net::OutboundPacket> packets;
    packets.reserve(sessions_.size());
    for (auto session = sessions_.begin(); session != sessions_.end();) {
        Outbox& outbox = session->second.outbox;
        if (std::optional<net::OutboundPacket> packet = outbox.take()) packets.push_back(std::move(*packet));
        session = outbox.is_dismissed() ? end(session) : std::next(session);
    }
    gateway_.deliver(std::move(packets));
}

Sessions::iterator Lobby::end(Sessions::iterator session) {
    hooks_.on_end(session->second);
    return sessions_.erase(session);
}

}  // namespace hearsay::shard
