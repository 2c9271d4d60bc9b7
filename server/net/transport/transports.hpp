#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "net/transport/connection_registry.hpp"

/// Entry points of the TCP and HTTP/WebSocket transports. Internal to the gateway.
namespace hearsay::net {

/// A concrete executor type avoids the allocations of Asio's type-erased one.
using Socket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;

/// Serves the protocol as length-prefixed messages.
void serve_tcp(Socket socket, std::string peer, ConnectionRegistry& registry);

struct HttpServerState {
    HttpHandler http_handler;
    uint64_t open_requests = 0;
};

/// Serves one HTTP request, which may be a WebSocket upgrade.
void serve_http(Socket socket, std::string peer, ConnectionRegistry& registry, HttpServerState& http_state);

}  // namespace hearsay::net
