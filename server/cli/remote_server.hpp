#pragma once

#include <functional>
#include <string>

#include "cli/flags/flags.hpp"
#include "hearsay/client/client.hpp"

namespace hearsay::cli {

/// A running server, as the flags of `bots`, `why` and `reload` name it.
class RemoteServer {
public:
    explicit RemoteServer(Flags& flags);

    // All of these are for after the flags have been parsed.
    std::string address() const;
    bool uses_websocket() const { return websocket_; }

    /// Gives the token for a name: the one given, one minted from the secret, or none.
    std::function<std::string(const std::string& name)> tokens_for(const std::string& role) const;

    /// Logs in, makes one call and returns its answer, refused or not. Throws when there is none.
    v1::Response call(client::Role role, const v1::Request& request) const;

private:
    std::string address_, token_, secret_file_, recipients_;
    bool websocket_ = false;
};

}  // namespace hearsay::cli
