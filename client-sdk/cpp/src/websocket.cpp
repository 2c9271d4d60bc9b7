// The one file of the SDK that includes Beast, which is slow to compile.
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket.hpp>
#include <deque>

#include "transport.hpp"

namespace hearsay::client {
namespace {

using boost::system::error_code;

class WebSocketTransport final : public Transport {
public:
    WebSocketTransport(boost::asio::io_context& io, Receiver& receiver) : Transport(io, receiver), stream_(io) {
        stream_.binary(true);
        stream_.read_message_max(std::numeric_limits<int>::max());
    }

    void send(std::string_view message) override {
        unsent_.emplace_back(message);
        if (can_write_) write();
    }

private:
    Socket& socket() override { return stream_.next_layer(); }

    void start(const std::string& address) override {
        stream_.async_handshake(address, "/ws", [this, self = shared_from_this()](error_code error) {
            if (!survives(error)) return;
            write();
            read_next();
        });
    }

    // A failed write is left for the reader to report.
    void write() {
        can_write_ = unsent_.empty();
        if (can_write_) return;
        stream_.async_write(boost::asio::buffer(unsent_.front()),
                            [this, self = shared_from_this()](error_code error, size_t) {
                                unsent_.pop_front();
                                if (!error && is_open()) write();
                            });
    }

    void read() override {
        stream_.async_read(message_, [this, self = shared_from_this()](error_code error, size_t bytes) {
            if (!survives(error)) return;
            const size_t header_bytes = bytes < 126 ? 2 : (bytes <= UINT16_MAX ? 4 : 10);
            deliver({static_cast<const char*>(message_.data().data()), bytes}, header_bytes + bytes);
            message_.clear();
            read_next();
        });
    }

    boost::beast::websocket::stream<Socket, false> stream_;
    boost::beast::flat_buffer message_;
    std::deque<std::string> unsent_;
    bool can_write_ = false;
};

}  // namespace

std::shared_ptr<Transport> make_websocket_transport(boost::asio::io_context& io, Transport::Receiver& receiver) {
    return std::make_shared<WebSocketTransport>(io, receiver);
}

}  // namespace hearsay::client
