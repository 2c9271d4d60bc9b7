#pragma once

#include <chrono>
#include <stdexcept>
#include <string>

#include "net/avatar_claims.hpp"

namespace hearsay::net {

constexpr size_t longest_name = 256;

struct Claims {
    std::string sub;
    std::string role;
    AvatarClaims avatar{};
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

/// Throws BadLogin unless the token is signed with the secret, has `sub`, `role` and `exp`, and is valid now; and
/// when its `kind`, `at` or `stats` is of the wrong shape.
Claims verify_token(const std::string& token, const std::string& secret);

}  // namespace hearsay::net
