#include "transport.hpp"

#include <boost/asio/post.hpp>
#include <utility>

#include "hearsay/address.hpp"

namespace hearsay::client {

void Transport::connect(const Options& options) {
    const std::optional<Address> address = parse_address(options.address);
    if (!address) {
        boost::asio::post(socket().get_executor(), [self = shared_from_this()] {
            self->fail("the address must be HOST:PORT, like 127.0.0.1:7777");
        });
        return;
    }
    resolver_.async_resolve(
        address->host, std::to_string(address->port), boost::asio::ip::tcp::resolver::numeric_service,
        [this, self = shared_from_this(), options](boost::system::error_code error, Endpoints found) {
            endpoints_ = std::move(found);
            if (survives(error)) try_endpoint(endpoints_.begin(), options);
        });
}

void Transport::try_endpoint(const Endpoints::const_iterator& endpoint, const Options& options) {
    try {
        socket() = Socket(socket().get_executor(), endpoint->endpoint().protocol());
        socket().set_option(boost::asio::ip::tcp::no_delay(true));
        socket().non_blocking(true);
        if (options.receive_buffer_bytes > 0)
            socket().set_option(Socket::receive_buffer_size(options.receive_buffer_bytes));
    } catch (const boost::system::system_error& error) {
        fail(error.code().message());
        return;
    }
    socket().async_connect(*endpoint, [this, self = shared_from_this(), next = std::next(endpoint),
                                       options](boost::system::error_code error) {
        if (error && is_open() && next != endpoints_.end()) {
            try_endpoint(next, options);
        } else if (survives(error)) {
            start(options.address);
        }
    });
}

void Transport::suspend(bool suspended) {
    suspended_ = suspended;
    if (read_is_due_) read_next();
}

void Transport::read_next() {
    read_is_due_ = suspended_;
    if (!suspended_ && is_open()) read();
}

void Transport::close() {
    receiver_ = nullptr;
    resolver_.cancel();
    const Socket closing = std::move(socket());
}

void Transport::deliver(std::string_view message, size_t wire_bytes) {
    if (is_open()) receiver_->on_message(message, wire_bytes);
}

void Transport::fail(const std::string& cause) {
    Receiver* const receiver = receiver_;
    close();
    if (receiver != nullptr) receiver->on_failure(cause);
}

bool Transport::survives(boost::system::error_code error) {
    if (error) fail(error == boost::asio::error::eof ? "the server closed the connection" : error.message());
    return is_open();
}

}  // namespace hearsay::client
