#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "hearsay/client/client.hpp"

namespace hearsay::client {

/// One connection's worth of messages, over TCP or WebSocket.
class Transport : public std::enable_shared_from_this<Transport> {
public:
    using Socket = boost::asio::basic_stream_socket<boost::asio::ip::tcp, boost::asio::io_context::executor_type>;

    class Receiver {
    public:
        /// `wire_bytes` includes the framing.
        virtual void on_message(std::string_view message, size_t wire_bytes) = 0;
        virtual void on_failure(const std::string& cause) = 0;

    protected:
        ~Receiver() = default;
    };

    Transport(boost::asio::io_context& io, Receiver& receiver) : receiver_(&receiver), resolver_(io) {}
    Transport(const Transport&) = delete;
    Transport& operator=(const Transport&) = delete;
    virtual ~Transport() = default;

    void connect(const Options& options);

    /// May be called before the connection is made.
    virtual void send(std::string_view message) = 0;

    void suspend(bool suspended);

    /// The receiver hears nothing more.
    void close();

protected:
    virtual Socket& socket() = 0;
    virtual void start(const std::string& address) = 0;
    virtual void read() = 0;

    /// Reads, now or when no longer suspended.
    void read_next();

    void deliver(std::string_view message, size_t wire_bytes);
    void fail(const std::string& cause);

    /// Whether to go on after an operation. Reports the error, if there is one.
    bool survives(boost::system::error_code error);

    bool is_open() const { return receiver_ != nullptr; }

private:
    using Endpoints = boost::asio::ip::tcp::resolver::results_type;

    void try_endpoint(const Endpoints::const_iterator& endpoint, const Options& options);

    Receiver* receiver_;
    boost::asio::ip::tcp::resolver resolver_;
    Endpoints endpoints_;
    bool suspended_ = false, read_is_due_ = false;
};

std::shared_ptr<Transport> make_tcp_transport(boost::asio::io_context& io, Transport::Receiver& receiver);
std::shared_ptr<Transport> make_websocket_transport(boost::asio::io_context& io, Transport::Receiver& receiver);

}  // namespace hearsay::client
