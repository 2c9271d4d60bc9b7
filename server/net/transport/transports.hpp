#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>

#include "net/transport/connection_registry.hpp"

/// The two ways in. Only the gateway's own files include this.
namespace hearsay::net {

/// With the executor's type spelled out, no operation allocates for it.
using Socket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;

/// Speaks length-prefixed messages.
void serve_tcp(Socket socket, std::string peer, ConnectionRegistry& registry);

struct HttpServerState {
    HttpHandler http_handler;
    uint64_t open_requests = 0;
};

/// Answers one HTTP request, which may be to speak WebSocket.
void serve_http(Socket socket, std::string peer, ConnectionRegistry& registry, HttpServerState& http_state);

}  // namespace hearsay::net
