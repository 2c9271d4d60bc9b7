#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "net/transport/gateway.hpp"

namespace hearsay::net {

class Connection;

/// The open connections, and the queue that they feed. Only `collect` may be called from another thread.
class ConnectionRegistry {
public:
    explicit ConnectionRegistry(GatewayOptions options) : options_(std::move(options)) {}

    const GatewayOptions& options() const { return options_; }
    TrafficStats& traffic() { return traffic_; }
    bool is_stopping() const { return stopping_; }
    bool is_empty() const { return connections_.empty(); }

    ConnectionId next_id() { return ConnectionId{++last_id_}; }

    /// Keeps the connection until it has closed. One too many is told so at once.
    void add(const std::shared_ptr<Connection>& connection);

    /// Returns how often the queue has been emptied, by which a sender can tell that its earlier arrivals are gone.
    uint64_t post(InboundEvent inbound);
    std::vector<InboundEvent> collect();

    void deliver(OutboundPacket packet);

    /// Enforces deadlines, and lets go of closed connections.
    void sweep();

    /// Disconnects everyone, now and from now on.
    void stop();

    /// Counts and logs an HTTP request that is refused as a login would be. A browser never shows the answer.
    void note_refusal(const std::string& peer, const std::string& why);

    /// Counts it, and logs it unless too many have been logged this second.
    void note_disconnect(const std::string& peer, const DisconnectInfo& disconnect_info);

private:
    GatewayOptions options_;
    TrafficStats traffic_;
    std::unordered_map<ConnectionId, std::shared_ptr<Connection>> connections_;
    uint64_t last_id_ = 0;
    bool stopping_ = false;

    Instant log_window_start_;
    int lines_in_window_ = 0;

    std::mutex queue_mutex_;
    std::vector<InboundEvent> queue_;
    uint64_t collections_ = 0;
};

}  // namespace hearsay::net
