#include <google/protobuf/io/coded_stream.h>
#include <array>
#include <cstring>
#include <vector>

#include "transport.hpp"

namespace hearsay::client {
namespace {

class TcpTransport final : public Transport {
public:
    TcpTransport(boost::asio::io_context& io, Receiver& receiver) : Transport(io, receiver), socket_(io) {}

    void send(std::string_view message) override {
        std::array<uint8_t, longest_length> length{};
        uint8_t* const end = google::protobuf::io::CodedOutputStream::WriteVarint32ToArray(
            static_cast<uint32_t>(message.size()), length.data());
        unsent_.append(length.data(), end);
        unsent_ += message;
        if (can_write_) write();
    }

private:
    static constexpr int longest_length = 5;
    static constexpr size_t usual_buffer_bytes = 4096;

    Socket& socket() override { return socket_; }

    void start(const std::string& /*address*/) override {
        write();
        read_next();
    }

    // A failed write is left for the reader to report, after the server's reason if that has come.
    void write() {
        boost::system::error_code error;
        unsent_.erase(0, socket_.write_some(boost::asio::buffer(unsent_), error));
        if (error && error != boost::asio::error::would_block) unsent_.clear();
        can_write_ = unsent_.empty();
        if (can_write_) return;
        socket_.async_wait(Socket::wait_write, [this, self = shared_from_this()](boost::system::error_code) {
            if (is_open()) write();
        });
    }

    void read() override {
        if (filled_ == buffer_.size()) buffer_.resize(buffer_.size() * 2);
        socket_.async_read_some(boost::asio::buffer(buffer_) + filled_,
                                [this, self = shared_from_this()](boost::system::error_code error, size_t bytes) {
                                    if (!survives(error)) return;
                                    filled_ += bytes;
                                    deliver_whole_messages();
                                    read_next();
                                });
    }

    void deliver_whole_messages() {
        size_t used = 0;
        while (is_open() && used < filled_) {
            const auto available = static_cast<int>(std::min<size_t>(filled_ - used, longest_length));
            google::protobuf::io::CodedInputStream front(reinterpret_cast<const uint8_t*>(&buffer_[used]), available);
            int size = 0;
            if (!front.ReadVarintSizeAsInt(&size)) {
                if (available == longest_length) fail("what came is not Hearsay's protocol");
                break;
            }
            const size_t wire_bytes = static_cast<size_t>(front.CurrentPosition()) + static_cast<size_t>(size);
            if (wire_bytes > filled_ - used) break;
            deliver({buffer_.data() + used + front.CurrentPosition(), static_cast<size_t>(size)}, wire_bytes);
            used += wire_bytes;
        }
        filled_ -= used;
        if (used > 0) std::memmove(buffer_.data(), buffer_.data() + used, filled_);
    }

    Socket socket_;
    std::string unsent_;
    bool can_write_ = false;
    std::vector<char> buffer_ = std::vector<char>(usual_buffer_bytes);
    size_t filled_ = 0;
};

}  // namespace

std::shared_ptr<Transport> make_tcp_transport(boost::asio::io_context& io, Transport::Receiver& receiver) {
    return std::make_shared<TcpTransport>(io, receiver);
}

}  // namespace hearsay::client
