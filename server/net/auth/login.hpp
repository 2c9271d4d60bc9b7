#pragma once

#include <cstdint>
#include <string>

#include "net/auth/avatar_claims.hpp"
#include "net/wire/wire_fwd.hpp"

namespace hearsay::net {

constexpr uint32_t protocol_version = 1;

/// A connection's authenticated identity and role.
struct Login {
    v1::Role role{};
    std::string name;  ///< Empty for a guest.
    bool plays = false;
    uint64_t known_map = 0;
    bool reads_pieces = false;
    AvatarClaims avatar{};
    std::string fingerprint{};  ///< Hash of the token and role. Empty without a secret.
    bool has_expired = false;   ///< Expired token: refused unless the player is following a zone hand-off.
};

constexpr const char* token_has_expired = "the token has expired";

struct GatewayOptions;

/// Authentication: checks a hello and its token. Throws BadLogin. Without a secret, any name and role is accepted.
Login log_in(const v1::Hello& hello, const GatewayOptions& options);

/// `player`, `spectator` or `host`.
std::string role_name(v1::Role role);

}  // namespace hearsay::net
