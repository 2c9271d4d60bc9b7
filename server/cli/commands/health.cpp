#include <iostream>
#include <stdexcept>

#include "cli/commands.hpp"
#include "core/text/user_text.hpp"
#include "hearsay/address.hpp"
#include "net/transport/http_client.hpp"

namespace hearsay::cli {
namespace {

net::HttpResponse fetch_page(const std::string& address, const std::string& path, double timeout_s) {
    std::optional<Address> parsed = parse_address(address);
    if (!parsed) throw UsageError("--http must be HOST:PORT with a port up to 65535, like 127.0.0.1:7780");
    auto& [host, port] = *parsed;
    // The address may be the server's own HEARSAY_HTTP, which can be a wildcard.
    if (host == "0.0.0.0") host = "127.0.0.1";
    if (host == "::") host = "::1";

    using Outcome = net::HttpResult::Outcome;
    const auto [outcome, response, cause] = net::http_get(host, port, path, timeout_s);
    if (outcome == Outcome::answered) return response;
    if (outcome == Outcome::unknown_host) throw std::runtime_error("cannot find '" + printable(host) + "': " + cause);
    if (outcome == Outcome::not_http)
        throw std::runtime_error(printable(address) + " did not answer in HTTP; is it the server's --http address?");
    throw std::runtime_error("no answer from " + printable(address) + ": " +
                             (outcome == Outcome::timed_out ? "it took longer than --timeout" : cause));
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

    const net::HttpResponse response = fetch_page(address, ready ? "/readyz" : "/healthz", timeout_s);
    std::cout << printable(response.body.substr(0, response.body.find('\n'))) << '\n';
    return response.status == 200 ? exit_ok : exit_failed;
}

}  // namespace hearsay::cli
