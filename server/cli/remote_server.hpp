#pragma once

#include <functional>
#include <string>

#include "cli/flags/flags.hpp"
#include "hearsay/client/client.hpp"

namespace hearsay::cli {

/// Client for a running server, configured by the connection flags of `bots`, `why` and `reload`.
class RemoteServer {
public:
    explicit RemoteServer(Flags& flags);

    // Call these only after the flags are parsed.
    std::string address() const;
    bool uses_websocket() const { return websocket_; }

    /// Returns a function from name to token: the given token, one minted from the secret, or none.
    std::function<std::string(const std::string& name)> tokens_for(const std::string& role) const;

    /// Logs in, sends one request and returns its response, which may be a refusal. Throws if none arrives.
    v1::Response call(client::Role role, const v1::Request& request) const;

private:
    std::string address_, token_, secret_file_, audience_;
    bool websocket_ = false;
};

}  // namespace hearsay::cli
