#pragma once

#include <cstdint>
#include <string>

#include "net/auth/avatar_claims.hpp"
#include "net/wire/wire_fwd.hpp"

namespace hearsay::net {

constexpr uint32_t protocol_version = 1;

/// Who a connection is, and what it may do.
struct Login {
    v1::Role role{};
    std::string name;  ///< Empty for a guest.
    bool plays = false;
    uint64_t known_map = 0;
    AvatarClaims avatar{};
    std::string fingerprint{};  ///< Of its token and role. Empty without a secret.
    bool has_expired = false;   ///< The lobby refuses it, unless a zone has found that it follows its avatar.
};

constexpr const char* token_has_expired = "the token has expired";

struct GatewayOptions;

/// Throws BadLogin. Without a secret, anyone may be anyone.
Login log_in(const v1::Hello& hello, const GatewayOptions& options);

/// `player`, `spectator` or `host`.
std::string role_name(v1::Role role);

}  // namespace hearsay::net
