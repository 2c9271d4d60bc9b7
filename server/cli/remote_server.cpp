#include "cli/remote_server.hpp"

#include "cli/flags/shared_flags.hpp"
#include "core/text/user_text.hpp"
#include "hearsay/client.hpp"
#include "net/auth/login.hpp"
#include "net/auth/token.hpp"

namespace hearsay::cli {

RemoteServer::RemoteServer(Flags& flags) {
    flags.text("--connect", "HOST:PORT", address_, "The server; 127.0.0.1:7777, or port 7780 with --websocket.");
    flags.toggle("--websocket", websocket_, "Connect to the server's HTTP port, by WebSocket.");
    flags.text("--token", "JWT", token_, "Log in with this token.");
    flags.text("--secret-file", "FILE", secret_file_, "Without --token, mint one from the server's secret.");
    add_audience_flag(flags, audience_, "With --secret-file: the server's --audience.");
}

std::string RemoteServer::address() const {
    if (!address_.empty()) return address_;
    return websocket_ ? "127.0.0.1:7780" : "127.0.0.1:7777";
}

std::function<std::string(const std::string&)> RemoteServer::tokens_for(const std::string& role) const {
    if (!token_.empty() || secret_file_.empty()) return [token = token_](const std::string&) { return token; };
    return [role, audience = audience_, secret = net::read_secret(secret_file_)](const std::string& name) {
        return net::mint_token({name, role, {}, audience}, std::chrono::system_clock::now() + std::chrono::hours(24),
                               secret);
    };
}

v1::Response RemoteServer::call(client::Role role, const v1::Request& request) const {
    const std::string token = tokens_for(net::role_name(static_cast<v1::Role>(role)))("command line");
    client::Loop loop;
    client::Client link(
        loop, {.address = address(), .websocket = websocket_, .role = role, .token = token, .reconnect = false});
    std::optional<v1::Response> answer;
    std::string failure;
    link.on.disconnect = [&](const client::Disconnection& why) { failure = why.message; };
    link.call(request, [&](const v1::Response* response) {
        if (response != nullptr) answer = *response;
    });
    loop.run_until([&] { return answer || link.is_closed(); });
    if (!answer) throw std::runtime_error(escaped(failure));
    return *answer;
}

}  // namespace hearsay::cli
