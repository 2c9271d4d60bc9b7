// Beast is slow to compile, so only this file and http_client.cpp include it.
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <boost/container/small_vector.hpp>

#include "net/auth/proxied.hpp"
#include "net/auth/same_origin.hpp"
#include "net/transport/connection.hpp"
#include "net/transport/framing.hpp"
#include "net/transport/transports.hpp"

namespace hearsay::net {
namespace {

namespace http = boost::beast::http;
namespace websocket = boost::beast::websocket;
using boost::system::error_code;
using HttpRequest = http::request<http::empty_body>;

/// The WebSocket transport: one protocol message per binary WebSocket message.
class WebSocketConnection final : public Connection {
public:
    WebSocketConnection(Socket socket, std::string peer, ConnectionRegistry& registry)
        : Connection(registry, std::move(peer)), stream_(std::move(socket)) {
        stream_.binary(true);
        stream_.auto_fragment(false);
        stream_.read_message_max(0);  // `admits` checks the size, so that the client is told the reason.
    }

    void accept(const HttpRequest& request) {
        stream_.async_accept(request, [this, self = shared_from_this()](error_code error) {
            writing_ = false;
            if (error) close();
            if (is_closed()) return;
            read();
            flush();
        });
    }

private:
    void read() {
        constexpr size_t read_chunk_bytes = 16 << 10;
        stream_.async_read_some(message_, read_chunk_bytes,
                                [this, self = shared_from_this()](error_code error, size_t bytes) {
                                    if (error) close();
                                    if (note_read(bytes)) take();
                                });
    }

    void take() {
        const bool is_wanted = !is_leaving() && admits(message_.size());
        if (is_wanted && stream_.is_message_done())
            receive({static_cast<const char*>(message_.data().data()), message_.size()});
        if (!is_wanted || stream_.is_message_done()) message_.clear();
        read();
    }

    void flush() override {
        if (writing_) return;
        if (const std::optional<FrameHeader> header = read_frame_header(unsent())) {
            write(*header);
        } else if (is_leaving()) {
            writing_ = true;
            stream_.async_close(websocket::close_code::normal,
                                [this, self = shared_from_this()](error_code) { close(); });
        }
    }

    void write(FrameHeader header) {
        writing_ = true;
        constexpr size_t chunks_of_a_welcome = 3;
        boost::container::small_vector<boost::asio::const_buffer, chunks_of_a_welcome> message;
        for (size_t chunk = 0, left = header.message_bytes; left > 0; ++chunk) {
            message.push_back(boost::asio::buffer(unsent(chunk).substr(chunk == 0 ? header.header_bytes : 0, left)));
            left -= message.back().size();
        }
        stream_.async_write(message, [this, header, self = shared_from_this()](error_code error, size_t) {
            writing_ = false;
            if (error) close();
            if (is_closed()) return;
            note_written(header.header_bytes + header.message_bytes);
            flush();
        });
    }

    void close_socket() override { const Socket closing = std::move(stream_.next_layer()); }

    websocket::stream<Socket, false> stream_;
    boost::beast::flat_buffer message_;
    bool writing_ = true;  ///< The handshake is the first write.
};

/// One HTTP request and its response, or its upgrade to WebSocket.
class HttpExchange : public std::enable_shared_from_this<HttpExchange> {
public:
    HttpExchange(Socket socket, std::string peer, ConnectionRegistry& registry, HttpServerState& http_state)
        : socket_(std::move(socket)),
          deadline_(socket_.get_executor()),
          peer_(std::move(peer)),
          registry_(registry),
          http_state_(http_state) {
        ++http_state_.open_requests;
        parser_.header_limit(64 << 10);  // Browsers send every cookie that anything on localhost has set.
    }
    HttpExchange(const HttpExchange&) = delete;
    HttpExchange& operator=(const HttpExchange&) = delete;
    ~HttpExchange() { --http_state_.open_requests; }

    void read() {
        close_after(registry_.options().limits.hello_s);
        http::async_read_header(socket_, buffer_, parser_, [self = shared_from_this()](error_code error, size_t) {
            if (error) {
                self->respond({400, "This port speaks HTTP, and WebSocket at /ws.\n"});
            } else {
                self->route(self->parser_.get());
            }
        });
    }

private:
    void route(const HttpRequest& request) {
        const std::string_view target = request.target();
        const std::string_view path = target.substr(0, target.find('?'));
        const std::string_view host = request[http::field::host];
        const bool is_open_to_all = !registry_.options().secret;
        const auto proxy_header = std::find_if(request.begin(), request.end(),
                                               [](const auto& field) { return is_proxy_header(field.name_string()); });
        // A health check shows nothing of the world, and a load balancer or a service mesh may forward it.
        const bool is_health_check = path == "/healthz" || path == "/readyz";
        if (is_open_to_all && proxy_header != request.end() && !is_health_check) {
            const std::string why = proxy_refusal(proxy_header->name_string());
            registry_.note_refusal(peer_, why);
            respond({403, why + "\n"});
        } else if (is_open_to_all && !names_loopback(host)) {
            respond({403, "Without --secret-file this server answers only as localhost.\n"});
        } else if (request.method() != http::verb::get && request.method() != http::verb::head) {
            respond({405, "Only GET and HEAD are served.\n"});
        } else if (path != "/ws") {
            respond(http_state_.http_handler(path, registry_.traffic()));
        } else if (!websocket::is_upgrade(request)) {
            respond({426, "This is the WebSocket endpoint.\n"});
        } else if (is_open_to_all && !is_same_origin(request[http::field::origin], host)) {
            respond({403, "Without --secret-file this server refuses pages from other origins.\n"});
        } else {
            const auto connection = std::make_shared<WebSocketConnection>(std::move(socket_), peer_, registry_);
            connection->accept(request);
            registry_.add(connection);
        }
    }

    void respond(HttpResponse page) {
        response_.result(page.status);
        response_.keep_alive(false);
        response_.set(http::field::content_type, page.content_type);
        response_.set(http::field::cache_control, "no-cache");
        response_.set("X-Content-Type-Options", "nosniff");
        response_.set("Content-Security-Policy", "frame-ancestors 'self'");
        response_.content_length(page.body.size());
        if (parser_.get().method() != http::verb::head) response_.body() = std::move(page.body);
        close_after(registry_.options().limits.idle_s);
        http::async_write(socket_, response_, [self = shared_from_this()](error_code, size_t) {});
    }

    void close_after(double wait_s) {
        deadline_.expires_after(std::chrono::duration_cast<Instant::duration>(std::chrono::duration<double>(wait_s)));
        deadline_.async_wait([weak = weak_from_this()](error_code cancelled) {
            if (const auto self = weak.lock(); self && !cancelled) const Socket closing = std::move(self->socket_);
        });
    }

    Socket socket_;
    boost::asio::steady_timer deadline_;
    std::string peer_;
    ConnectionRegistry& registry_;
    HttpServerState& http_state_;
    boost::beast::flat_buffer buffer_;
    http::request_parser<http::empty_body> parser_;
    http::response<http::string_body> response_;
};

}  // namespace

void serve_http(Socket socket, std::string peer, ConnectionRegistry& registry, HttpServerState& http_state) {
    // Counted separately from clients, with headroom, so that a full server still answers health checks.
    constexpr uint64_t spare_requests = 64;
    if (http_state.open_requests >= registry.options().limits.connections + spare_requests) return;
    std::make_shared<HttpExchange>(std::move(socket), std::move(peer), registry, http_state)->read();
}

}  // namespace hearsay::net
