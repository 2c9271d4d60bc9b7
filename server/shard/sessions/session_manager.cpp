#include "shard/sessions/session_manager.hpp"

#include "hearsay/v1/wire.pb.h"

namespace hearsay::shard {

void SessionManager::take(const net::InboundEvent& inbound) {
    const net::ConnectionId id = inbound.from;
    if (const auto* const logged_in = std::get_if<net::InboundEvent::LoggedIn>(&inbound.what)) {
        if (logged_in->login.has_expired)
            return gateway_.deliver(
                {{id, {}, net::DisconnectInfo{v1::DISCONNECT_REASON_BAD_LOGIN, net::token_has_expired}}});
        SendQueue send_queue(id, logged_in->backlog, max_queued_bytes_);
        return hooks_.on_login(
            sessions_.emplace(id, Session{id, logged_in->login, std::move(send_queue)}).first->second);
    }
    const auto found = sessions_.find(id);
    if (found == sessions_.end() || found->second.send_queue.is_disconnecting()) return;
    Session& session = found->second;
    if (const auto* const input = std::get_if<net::InboundEvent::MoveInput>(&inbound.what)) {
        if (session.avatar != invalid_entity) session.inputs.push(*input);
    } else if (const auto* const called = std::get_if<net::InboundEvent::RequestReceived>(&inbound.what)) {
        hooks_.on_call(session, *called->request);
    } else {
        end(found);
    }
}

void SessionManager::send_packets() {
    std::vector<net::OutboundPacket> packets;
    packets.reserve(sessions_.size());
    for (auto session = sessions_.begin(); session != sessions_.end();) {
        SendQueue& send_queue = session->second.send_queue;
        if (std::optional<net::OutboundPacket> packet = send_queue.take()) packets.push_back(std::move(*packet));
        session = send_queue.is_disconnecting() ? end(session) : std::next(session);
    }
    gateway_.deliver(std::move(packets));
}

Sessions::iterator SessionManager::end(Sessions::iterator session) {
    hooks_.on_end(session->second);
    return sessions_.erase(session);
}

}  // namespace hearsay::shard
