#include "net/transport/listener.hpp"

#include <netinet/tcp.h>
#include <spdlog/spdlog.h>

#include "core/text/diagnostic.hpp"
#include "core/text/user_text.hpp"
#include "hearsay/address.hpp"

namespace hearsay::net {
namespace {

using boost::asio::ip::tcp;

std::string address_text(const tcp::endpoint& endpoint) {
    const std::string host = endpoint.address().to_string();
    return (endpoint.address().is_v6() ? "[" + host + "]" : host) + ":" + std::to_string(endpoint.port());
}

tcp::endpoint resolve(boost::asio::io_context& io, const std::string& address) {
    const std::optional<Address> parsed = parse_address(address);
    if (!parsed) throw std::runtime_error("it must be HOST:PORT with a port up to 65535, like 127.0.0.1:7777");
    const auto& [host, port] = *parsed;
    const auto found = tcp::resolver(io).resolve(host, std::to_string(port), tcp::resolver::numeric_service);
    for (const auto& entry : found)
        if (entry.endpoint().address().is_v4()) return entry.endpoint();
    return found.begin()->endpoint();
}

/// Sets the socket options. False if the socket is already dead.
bool tune(Socket& socket) {
#ifdef TCP_NOTSENT_LOWAT
    // Left alone, the kernel would queue megabytes of stale updates for a client that has stopped reading.
    const int max_unsent_bytes = 16 << 10;
    setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &max_unsent_bytes, sizeof max_unsent_bytes);
#endif
    boost::system::error_code error;
    return !socket.set_option(tcp::no_delay(true), error) && !socket.non_blocking(true, error);
}

}  // namespace

Listener::Listener(boost::asio::io_context& io, const std::string& flag, const std::string& address,
                   ConnectionRegistry& registry, OnAccept on_accept)
    : acceptor_(io), pause_(io), registry_(registry), on_accept_(std::move(on_accept)) {
    const std::string failure = "cannot listen on '" + printable(address) + "' (" + flag + "): ";
    try {
        const tcp::endpoint endpoint = resolve(io, address);
        if (!registry.options().secret && !endpoint.address().is_loopback())
            throw std::runtime_error("without --secret-file anyone may be a host, so only loopback is served");
        acceptor_ = decltype(acceptor_)(io, endpoint);
        address_ = address_text(acceptor_.local_endpoint());
    } catch (const boost::system::system_error& error) {
        throw InputError({}, failure + error.code().message());
    } catch (const std::runtime_error& error) {
        throw InputError({}, failure + error.what());
    }
    accept();
}

void Listener::accept() {
    acceptor_.async_accept(peer_, [this](boost::system::error_code error, Socket socket) {
        if (error) {
            back_off(error);
            return;
        }
        is_failing_ = false;
        if (tune(socket)) on_accept_(std::move(socket), address_text(peer_));
        accept();
    });
}

// The usual cause is having no file descriptors left. The client stays queued, so trying again at once would spin.
void Listener::back_off(boost::system::error_code cause) {
    ++registry_.traffic().accept_failures;
    if (!std::exchange(is_failing_, true)) spdlog::warn("cannot accept on {}: {}", address_, cause.message());
    pause_.expires_after(std::chrono::milliseconds(100));
    pause_.async_wait([this](boost::system::error_code) { accept(); });
}

}  // namespace hearsay::net
