#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "net/messages.hpp"
#include "net/net_limits.hpp"

namespace hearsay::net {

/// The answer to an HTTP GET.
struct HttpResponse {
    unsigned status = 200;
    std::string body;
    std::string content_type = "text/plain; charset=utf-8";
};

struct GatewayOptions {
    std::string listen = "127.0.0.1:7777";
    std::string http = "127.0.0.1:7780";
    std::optional<std::string> secret;
    std::string audience;  ///< The audience that a token's `aud` must name. If empty, a token must have no `aud`.
    NetLimits limits;
    std::function<Instant()> now = std::chrono::steady_clock::now;
};

/// Totals since startup, except `connections`, which is the current count.
struct TrafficStats {
    uint64_t connections = 0;
    uint64_t bytes_in = 0, bytes_out = 0, messages_in = 0;
    uint64_t accept_failures = 0;
    std::map<std::string, uint64_t> disconnects;  ///< By reason.
};

/// Answers a GET of a path, on the gateway's thread.
using HttpHandler = std::function<HttpResponse(std::string_view path, const TrafficStats& traffic)>;

/// The network I/O thread: owns the TCP and HTTP listeners and all sockets. Only the destructor waits for it.
class Gateway {
public:
    /// Throws InputError if an address cannot be bound, or is not loopback and there is no secret.
    Gateway(GatewayOptions options, HttpHandler http_handler);

    /// Graceful shutdown: disconnects every client and waits briefly for the reason to be delivered.
    ~Gateway();

    /// HOST:PORT, with the port that was actually bound.
    const std::string& tcp_address() const;
    const std::string& http_address() const;

    /// The events received since the last call, in order.
    std::vector<InboundEvent> collect();

    /// Packets for closed connections are dropped.
    void deliver(std::vector<OutboundPacket> packets);

private:
    struct Sockets;
    std::unique_ptr<Sockets> sockets_;
};

/// Raises the file descriptor limit (RLIMIT_NOFILE) to the hard limit. Returns the resulting limit.
uint64_t raise_open_file_limit();

}  // namespace hearsay::net
