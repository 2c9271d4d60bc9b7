#pragma once

#include <functional>

#include "net/transport/gateway.hpp"
#include "shard/sessions/session.hpp"

namespace hearsay::shard {

/// Session lifecycle: creates and ends sessions, and moves their messages to and from the gateway.
class SessionManager {
public:
    struct Hooks {
        std::function<void(Session&)> on_login;
        std::function<void(Session&, const v1::Request&)> on_call;
        std::function<void(Session&)> on_end;  ///< Called just before the session is erased.
    };

    /// Keeps the references.
    SessionManager(net::Gateway& gateway, Sessions& sessions, uint64_t max_queued_bytes, Hooks hooks)
        : gateway_(gateway), sessions_(sessions), max_queued_bytes_(max_queued_bytes), hooks_(std::move(hooks)) {}

    void take(const net::InboundEvent& inbound);

    /// Flushes each send queue to the gateway, and ends the sessions that are disconnecting.
    void send_packets();

private:
    Sessions::iterator end(Sessions::iterator session);

    net::Gateway& gateway_;
    Sessions& sessions_;
    uint64_t max_queued_bytes_;
    Hooks hooks_;
};

}  // namespace hearsay::shard
