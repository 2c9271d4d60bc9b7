#include <cstring>
#include <vector>

#include "net/auth/proxied.hpp"
#include "net/transport/connection.hpp"
#include "net/transport/transports.hpp"

namespace hearsay::net {
namespace {

/// The TCP transport: length-prefixed messages on a non-blocking socket.
class TcpConnection final : public Connection {
public:
    TcpConnection(Socket socket, std::string peer, ConnectionRegistry& registry)
        : Connection(registry, std::move(peer)), socket_(std::move(socket)) {}

    void read() {
        if (filled_ == buffer_.size()) buffer_.resize(buffer_.size() * 2);
        socket_.async_read_some(boost::asio::buffer(buffer_) + filled_,
                                [this, self = shared_from_this()](boost::system::error_code error, size_t bytes) {
                                    if (error) close();
                                    if (note_read(bytes)) take(bytes);
                                });
    }

private:
    void take(size_t bytes) {
        filled_ += bytes;
        const size_t used = consume({buffer_.data(), filled_});
        filled_ -= used;
        if (used > 0) std::memmove(buffer_.data(), buffer_.data() + used, filled_);
        read();
    }

    /// Returns the number of bytes consumed.
    size_t consume(std::string_view stream) {
        if (is_past_header_) return receive_frames(stream);
        const std::optional<size_t> header_bytes = proxy_protocol_bytes(stream);
        if (!header_bytes) return 0;
        is_past_header_ = true;
        if (*header_bytes > 0) note_proxy();
        return *header_bytes + receive_frames(stream.substr(*header_bytes));
    }

    // Nearly every write completes at once, so trying it first saves a pass through the event loop.
    void flush() override {
        if (waiting_to_write_) return;
        boost::system::error_code error;
        while (!error && !unsent().empty()) note_written(socket_.write_some(boost::asio::buffer(unsent()), error));
        if (error == boost::asio::error::would_block) {
            wait_to_write();
        } else if (error || (is_leaving() && socket_.shutdown(Socket::shutdown_send, error))) {
            close();
        }
    }

    void wait_to_write() {
        waiting_to_write_ = true;
        socket_.async_wait(Socket::wait_write, [this, self = shared_from_this()](boost::system::error_code error) {
            waiting_to_write_ = false;
            if (error) close();
            if (!is_closed()) flush();
        });
    }

    void close_socket() override { const Socket closing = std::move(socket_); }

    Socket socket_;
    std::vector<char> buffer_ = std::vector<char>(1024);
    size_t filled_ = 0;
    bool is_past_header_ = false;
    bool waiting_to_write_ = false;
};

}  // namespace

void serve_tcp(Socket socket, std::string peer, ConnectionRegistry& registry) {
    const auto connection = std::make_shared<TcpConnection>(std::move(socket), std::move(peer), registry);
    connection->read();
    registry.add(connection);
}

}  // namespace hearsay::net
