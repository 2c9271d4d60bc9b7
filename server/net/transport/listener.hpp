#pragma once

#include <boost/asio/steady_timer.hpp>
#include <functional>
#include <string>

#include "net/transport/transports.hpp"

namespace hearsay::net {

/// Accepts TCP connections on one address until destroyed.
class Listener {
public:
    using OnAccept = std::function<void(Socket socket, std::string peer)>;

    /// `flag` names the option that gave the address, for error messages. Throws InputError.
    Listener(boost::asio::io_context& io, const std::string& flag, const std::string& address,
             ConnectionRegistry& registry, OnAccept on_accept);

    const std::string& address() const { return address_; }

private:
    void accept();
    void back_off(boost::system::error_code cause);

    boost::asio::basic_socket_acceptor<boost::asio::ip::tcp, Socket::executor_type> acceptor_;
    boost::asio::steady_timer pause_;
    ConnectionRegistry& registry_;
    OnAccept on_accept_;
    std::string address_;
    Socket::endpoint_type peer_;
    bool is_failing_ = false;
};

}  // namespace hearsay::net
