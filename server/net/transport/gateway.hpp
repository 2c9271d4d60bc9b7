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
    std::string recipients;  ///< What a token's `aud` must name. When empty, a token must have none.
    NetLimits limits;
    std::function<Instant()> now = std::chrono::steady_clock::now;
};

/// Totals since the start, but for `connections`.
struct TrafficStats {
    uint64_t connections = 0;
    uint64_t bytes_in = 0, bytes_out = 0, messages_in = 0;
    uint64_t accept_failures = 0;
    std::map<std::string, uint64_t> disconnects;  ///< By reason.
};

/// Answers a GET of a path, on the gateway's thread.
using HttpHandler = std::function<HttpResponse(std::string_view path, const TrafficStats& traffic)>;

/// The sockets, on a thread of their own. No call but the destructor waits for that thread.
class Gateway {
public:
    /// Throws InputError when it cannot, or must not, listen there.
    Gateway(GatewayOptions options, HttpHandler http_handler);

    /// Tells every client that the server is stopping, and gives them a moment to hear it.
    ~Gateway();

    /// As HOST:PORT, with the port that was picked.
    const std::string& tcp_address() const;
    const std::string& http_address() const;

    /// All that has come since the last call, in order.
    std::vector<InboundEvent> collect();

    /// Parcels for connections that have ended are dropped.
    void deliver(std::vector<OutboundPacket> packets);

private:
    struct Sockets;
    std::unique_ptr<Sockets> sockets_;
};

/// Lets the process open as many files as the system allows it. Returns how many that is.
uint64_t raise_open_file_limit();

}  // namespace hearsay::net
