#include "shard/lobby.hpp"

#include "hearsay/v1/wire.pb.h"

namespace hearsay::shard {

void Lobby::take(const net::Arrival& arrival) {
    const net::ConnectionId id = arrival.from;
    if (const auto* const logged_in = std::get_if<net::Arrival::LoggedIn>(&arrival.what)) {
        if (logged_in->login.has_expired)
            return gateway_.deliver({{id, {}, net::Farewell{v1::DISCONNECT_REASON_BAD_LOGIN, net::token_has_expired}}});
        Outbox outbox(id, logged_in->backlog, max_queued_bytes_);
        return hooks_.on_login(sessions_.emplace(id, Session{id, logged_in->login, std::move(outbox)}).first->second);
    }
    const auto found = sessions_.find(id);
    if (found == sessions_.end() || found->second.outbox.is_dismissed()) return;
    Session& session = found->second;
    if (const auto* const input = std::get_if<net::Arrival::Steered>(&arrival.what)) {
        if (session.avatar != invalid_entity) session.inputs.push(*input);
    } else if (const auto* const called = std::get_if<net::Arrival::Called>(&arrival.what)) {
        hooks_.on_call(session, *called->request);
    } else {
        end(found);
    }
}

void Lobby::send_parcels() {
    std::vector<net::Parcel> parcels;
    parcels.reserve(sessions_.size());
    for (auto session = sessions_.begin(); session != sessions_.end();) {
        Outbox& outbox = session->second.outbox;
        if (std::optional<net::Parcel> parcel = outbox.take()) parcels.push_back(std::move(*parcel));
        session = outbox.is_dismissed() ? end(session) : std::next(session);
    }
    gateway_.deliver(std::move(parcels));
}

Sessions::iterator Lobby::end(Sessions::iterator session) {
    hooks_.on_end(session->second);
    return sessions_.erase(session);
}

}  // namespace hearsay::shard
