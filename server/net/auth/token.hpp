#pragma once

#include <chrono>
#include <stdexcept>
#include <string>

#include "net/auth/avatar_claims.hpp"

namespace hearsay::net {

constexpr size_t max_name_length = 256;

struct Claims {
    std::string sub;
    std::string role;
    AvatarClaims avatar{};
    std::string audience{};  ///< The audience (`aud` claim). Empty for a token without one.
};

struct VerifiedToken {
    Claims claims;
    bool has_expired = false;
};

class BadLogin : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The secret in a file: its text without the white space around it, or all of its bytes if it is not text.
/// Throws InputError.
std::string read_secret(const std::string& path);

/// A JWT, signed with HS256.
std::string mint_token(const Claims& claims, std::chrono::system_clock::time_point expiry, const std::string& secret);

/// JWT verification. Throws BadLogin on a wrong signature or audience, a missing `sub`, `role` or `exp`, a future
/// `nbf`, or a malformed `kind`, `at` or `stats`. The caller must check `has_expired`.
VerifiedToken verify_token(const std::string& token, const std::string& secret, const std::string& audience);

/// A one-way hash (SHA-256) of a token and the role that it is used in.
std::string fingerprint_of(const std::string& token, const std::string& role);

}  // namespace hearsay::net
