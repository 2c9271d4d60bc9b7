#include "net/token.hpp"

#include <openssl/crypto.h>
#include <jwt/jwt.hpp>

#include "core/files.hpp"

namespace hearsay::net {
namespace {

/// cpp-jwt parses a token before it looks at the signature, and compares that in a time that tells how much was right.
bool is_signed_with(const std::string& token, const std::string& secret) {
    const size_t last_dot = token.rfind('.');
    if (last_dot == std::string::npos) return false;
    const auto [digest, error] = jwt::HMACSign<jwt::algo::HS256>::sign(secret, {token.data(), last_dot});
    std::string expected = jwt::base64_encode(digest.data(), digest.size());
    expected.resize(jwt::base64_uri_encode(expected.data(), expected.size()));
    return !error && token.size() - last_dot - 1 == expected.size() &&
           CRYPTO_memcmp(&token[last_dot + 1], expected.data(), expected.size()) == 0;
}

std::string text_claim(const nlohmann::json& payload, const std::string& name) {
    if (!payload.contains(name) || !payload[name].is_string() || payload[name].get<std::string>().empty())
        throw BadLogin("the token has no '" + name + "' claim, as text");
    return payload[name].get<std::string>();
}

bool fits_a_float(const nlohmann::json& value) {
    return value.is_number() && std::abs(value.get<double>()) <= std::numeric_limits<float>::max();
}

/// A claim that is null counts as left out, since that is how many languages write an optional field.
AvatarClaims avatar_claims(const nlohmann::json& payload) {
    const nlohmann::json at = payload.value("at", nlohmann::json()), stats = payload.value("stats", nlohmann::json());
    AvatarClaims claims;
    if (!payload.value("kind", nlohmann::json()).is_null()) claims.kind = text_claim(payload, "kind");
    if (!at.is_null()) {
        if (!at.is_array() || at.size() < 2 || at.size() > 3 || !std::all_of(at.begin(), at.end(), fits_a_float))
            throw BadLogin("the token's 'at' claim must be [x, y] or [x, y, z], in numbers");
        at.get_to(claims.at);
    }
    if (!stats.is_null()) {
        if (!stats.is_object() || !std::all_of(stats.begin(), stats.end(), fits_a_float))
            throw BadLogin("the token's 'stats' claim must be an object that gives a number for each stat");
        stats.get_to(claims.stats);
    }
    return claims;
}

}  // namespace

std::string read_secret(const std::string& path) {
    Files files;
    std::string secret = files.bytes(path);
    try {
        secret = files.text(path);
    } catch (const InputError&) {
        return secret;
    }
    constexpr std::string_view space = " \t\n";
    secret.erase(secret.find_last_not_of(space) + 1);
    secret.erase(0, secret.find_first_not_of(space));
    if (secret.empty()) throw InputError({path}, "the secret is empty; `openssl rand -hex 32` makes a good one");
    return secret;
}

std::string mint_token(const Claims& claims, std::chrono::system_clock::time_point expiry, const std::string& secret) {
    jwt::jwt_object token{jwt::params::algorithm("HS256"), jwt::params::secret(secret)};
    token.add_claim("sub", claims.sub).add_claim("role", claims.role).add_claim("exp", expiry);
    const AvatarClaims& avatar = claims.avatar;
    if (!avatar.kind.empty()) token.add_claim("kind", avatar.kind);
    if (!avatar.at.empty()) token.add_claim("at", nlohmann::json(avatar.at));
    if (!avatar.stats.empty()) token.add_claim("stats", nlohmann::json(avatar.stats));
    return token.signature();
}

Claims verify_token(const std::string& token, const std::string& secret) {
    if (token.empty()) throw BadLogin("this server needs a token; `hearsay token` mints one");
    if (!is_signed_with(token, secret)) throw BadLogin("the token is not signed with this server's secret, by HS256");
    nlohmann::json payload;
    try {
        const auto decoded = jwt::decode(token, jwt::params::algorithms({"HS256"}), jwt::params::secret(secret));
        payload = decoded.payload().create_json_obj();
    } catch (const jwt::TokenExpiredError&) {
        throw BadLogin("the token has expired");
    } catch (const jwt::ImmatureSignatureError&) {
        throw BadLogin("the token is not valid yet");
    } catch (const std::exception&) {
        throw BadLogin("the token is not a well-formed JWT for HS256");
    }
    // The library lets a token without one last for ever, and reads a negative one as far in the future.
    if (!payload.contains("exp") || !payload["exp"].is_number() || payload["exp"].get<double>() < 0)
        throw BadLogin("the token has no 'exp' claim, as seconds since 1970");
    return {text_claim(payload, "sub"), text_claim(payload, "role"), avatar_claims(payload)};
}

}  // namespace hearsay::net
