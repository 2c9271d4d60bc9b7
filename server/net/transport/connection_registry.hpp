#pragma once

#include <memory>
#include <mutex>
#include <unordered_map>
#include <vector>

#include "net/transport/gateway.hpp"

namespace hearsay::net {

class Connection;

/// The open connections and their shared inbound queue. Only `collect` may be called from another thread.
class ConnectionRegistry {
public:
    explicit ConnectionRegistry(GatewayOptions options) : options_(std::move(options)) {}

    const GatewayOptions& options() const { return options_; }
    TrafficStats& traffic() { return traffic_; }
    bool is_stopping() const { return stopping_; }
    bool is_empty() const { return connections_.empty(); }

    ConnectionId next_id() { return ConnectionId{++last_id_}; }

    /// Keeps the connection until it closes. Disconnects it at once if the server is full.
    void add(const std::shared_ptr<Connection>& connection);

    /// Queues an event. Returns the count of `collect` calls, so a sender can tell when the queue was drained.
    uint64_t post(InboundEvent inbound);
    std::vector<InboundEvent> collect();

    void deliver(OutboundPacket packet);

    /// Enforces timeouts and drops closed connections.
    void sweep();

    /// Disconnects all current and future connections.
    void stop();

    /// Counts and logs a refused HTTP request as a bad login, since a browser never shows the response.
    void note_refusal(const std::string& peer, const std::string& why);

    /// Counts the disconnect and logs it, up to a limit of lines per second.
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
