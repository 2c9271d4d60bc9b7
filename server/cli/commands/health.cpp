#include <netdb.h>
#include <sys/socket.h>
#include <unistd.h>
#include <array>
#include <cmath>
#include <iostream>
#include <memory>
#include <system_error>

#include "cli/commands.hpp"
#include "core/text/user_text.hpp"
#include "net/transport/address.hpp"

// One blocking request on plain sockets, since Beast would cost more to compile than the rest of this module.
namespace hearsay::cli {
namespace {

class ProbeSocket {
public:
    ProbeSocket(const addrinfo& address, double timeout_s)
        : descriptor_(socket(address.ai_family, address.ai_socktype, address.ai_protocol)) {
        double whole_s = 0;
        const double fraction_s = std::modf(timeout_s, &whole_s);
        const timeval timeout{static_cast<time_t>(whole_s), static_cast<suseconds_t>(fraction_s * 1e6)};
        for (const int option : {SO_SNDTIMEO, SO_RCVTIMEO})
            setsockopt(descriptor_, SOL_SOCKET, option, &timeout, sizeof timeout);
    }
    ProbeSocket(const ProbeSocket&) = delete;
    ProbeSocket& operator=(const ProbeSocket&) = delete;
    ~ProbeSocket() { close(descriptor_); }

    int descriptor() const { return descriptor_; }

private:
    int descriptor_;
};

std::string last_socket_error() {
    return errno == EAGAIN || errno == EINPROGRESS ? "it took longer than --timeout"
                                                   : std::generic_category().message(errno);
}

using AddressList = std::unique_ptr<addrinfo, decltype(&freeaddrinfo)>;

AddressList find_addresses(const std::string& address) {
    std::optional<net::Address> parsed = net::parse_address(address);
    if (!parsed) throw UsageError("--http must be HOST:PORT with a port up to 65535, like 127.0.0.1:7780");
    auto& [host, port] = *parsed;
    // The server's own setting is read from the environment, and may name every address.
    if (host == "0.0.0.0") host = "127.0.0.1";
    if (host == "::") host = "::1";
    const addrinfo wanted{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (const int error = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &wanted, &found); error != 0)
        throw std::runtime_error("cannot find '" + printable(host) + "': " + gai_strerror(error));
    return {found, freeaddrinfo};
}

/// The start of the response, which holds all of a health check's.
std::string fetch_page(const std::string& address, const std::string& path, double timeout_s) {
    const std::string request = "GET " + path + " HTTP/1.0\r\nHost: localhost\r\n\r\n";
    const AddressList addresses = find_addresses(address);
    std::string failure;
    for (const addrinfo* each = addresses.get(); each != nullptr; each = each->ai_next) {
        const ProbeSocket probe(*each, timeout_s);
        std::array<char, 1024> response{};
        if (connect(probe.descriptor(), each->ai_addr, each->ai_addrlen) == 0 &&
            send(probe.descriptor(), request.data(), request.size(), MSG_NOSIGNAL) >= 0) {
            const ssize_t size = recv(probe.descriptor(), response.data(), response.size(), MSG_WAITALL);
            if (size >= 0) return {response.data(), static_cast<size_t>(size)};
        }
        failure = last_socket_error();
    }
    throw std::runtime_error("no answer from " + printable(address) + ": " + failure);
}

}  // namespace

int health_command(Flags& flags) {
    std::string address = "127.0.0.1:7780";
    bool ready = false;
    double timeout_s = 2;
    flags.text("--http", "HOST:PORT", address, "The server's HTTP port.");
    flags.toggle("--ready", ready, "Ask /readyz in place of /healthz.");
    flags.time("--timeout", timeout_s, "How long to wait for an answer.");
    flags.parse();
    if (timeout_s < 0.001) throw UsageError("--timeout must be at least 1ms");

    const std::string response = fetch_page(address, ready ? "/readyz" : "/healthz", timeout_s);
    const size_t headers_end = response.find("\r\n\r\n");
    if (!response.starts_with("HTTP/1.") || headers_end == std::string::npos)
        throw std::runtime_error(printable(address) + " did not answer in HTTP; is it the server's --http address?");
    const std::string body = response.substr(headers_end + 4);
    std::cout << printable(body.substr(0, body.find('\n'))) << '\n';
    return response.compare(response.find(' ') + 1, 3, "200") == 0 ? exit_ok : exit_failed;
}

}  // namespace hearsay::cli
