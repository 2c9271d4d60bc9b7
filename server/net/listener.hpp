#pragma once

#include <boost/asio/steady_timer.hpp>
#include <functional>
#include <string>

#include "net/transports.hpp"

namespace hearsay::net {

/// Accepts connections on one address, for as long as it lives.
class Listener {
public:
    using OnAccept = std::function<void(Socket socket, std::string peer)>;

    /// `flag` is the setting that gave the address, for errors. Throws InputError.
    Listener(boost::asio::io_context& io, const std::string& flag, const std::string& address, Switchboard& board,
             OnAccept on_accept);

    const std::string& address() const { return address_; }

private:
    void accept();
    void back_off(boost::system::error_code cause);

    boost::asio::basic_socket_acceptor<boost::asio::ip::tcp, Socket::executor_type> acceptor_;
    boost::asio::steady_timer pause_;
    Switchboard& board_;
    OnAccept on_accept_;
    std::string address_;
    Socket::endpoint_type peer_;
    bool is_failing_ = false;
};

}  // namespace hearsay::net
