#include "net/auth/token.hpp"

#include <openssl/crypto.h>
#include <openssl/sha.h>
#include <jwt/jwt.hpp>

#include "core/files.hpp"
#include "core/text/user_text.hpp"

namespace hearsay::net {
namespace {

/// Not left to cpp-jwt, which parses a token before checking the signature and does not compare in constant time.
bool is_signed_with(const std::string& token, const std::string& secret) {
    const size_t last_dot = token.rfind('.');
    if (last_dot == std::string::npos) return false;
    const auto [digest, error] = jwt::HMACSign<jwt::algo::HS256>::sign(secret, {token.data(), last_dot});
    std::string expected = jwt::base64_encode(digest.data(), digest.size());
    expected.resize(jwt::base64_uri_encode(expected.data(), expected.size()));
    return !error && token.size() - last_dot - 1 == expected.size() &&
           CRYPTO_memcmp(&token[last_dot + 1], expected.data(), expected.size()) == 0;
}

/// Not left to cpp-jwt, which rejects any `typ` but JWT and a list as `aud`, and has no leeway for `nbf` alone.
nlohmann::json decode_part(std::string_view part) {
    nlohmann::json object = nlohmann::json::parse(jwt::base64_uri_decode(part.data(), part.size()), nullptr, false);
    if (!object.is_object()) throw BadLogin("the token is not a well-formed JWT for HS256");
    return object;
}

bool equals_ignoring_case(const nlohmann::json& value, const char* name) {
    return value.is_string() && strcasecmp(value.get<std::string>().c_str(), name) == 0;
}

void check_header(const nlohmann::json& header) {
    if (!equals_ignoring_case(header.value("alg", nlohmann::json()), "HS256"))
        throw BadLogin("the token's 'alg' must be HS256");
    // `typ` is a media type, so it is case-insensitive and the prefix is optional (RFC 7515, RFC 9068).
    constexpr std::array types{"jwt", "application/jwt", "at+jwt", "application/at+jwt"};
    const nlohmann::json type = header.value("typ", nlohmann::json());
    if (!type.is_null() &&
        std::ranges::none_of(types, [&](const char* name) { return equals_ignoring_case(type, name); }))
        throw BadLogin("the token's 'typ' must be JWT or at+jwt");
}

void check_audience(const nlohmann::json& payload, const std::string& audience) {
    nlohmann::json names = payload.value("aud", nlohmann::json());
    if (names.is_string()) names = nlohmann::json::array({names});
    const auto is_text = [](const nlohmann::json& name) { return name.is_string(); };
    if (!names.is_null() && (!names.is_array() || !std::all_of(names.begin(), names.end(), is_text)))
        throw BadLogin("the token's 'aud' claim must be text, or a list of texts");
    if (audience.empty()) {
        if (names.empty()) return;
        throw BadLogin("the token's 'aud' claim is for the audience '" + printable(names[0].get<std::string>()) +
                       "', and this server has no --audience");
    }
    if (std::find(names.begin(), names.end(), audience) == names.end())
        throw BadLogin("the token's 'aud' claim does not name this server's --audience, '" + printable(audience) + "'");
}

double time_claim_s(const nlohmann::json& payload, const std::string& name) {
    // As milliseconds this is in 2001. As seconds it is past the year 9999, which some services write for "never".
    constexpr double min_milliseconds = 1e12;
    const nlohmann::json time = payload.value(name, nlohmann::json());
    if (time.is_null()) throw BadLogin("the token has no '" + name + "' claim, as seconds since 1970");
    if (!time.is_number() || time.get<double>() < 0)
        throw BadLogin("the token's '" + name + "' claim must be a number of seconds since 1970");
    if (time.get<double>() >= min_milliseconds)
        throw BadLogin("the token's '" + name + "' claim looks like milliseconds; it must be seconds since 1970");
    return time.get<double>();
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
    if (!claims.audience.empty()) token.add_claim("aud", claims.audience);
    const AvatarClaims& avatar = claims.avatar;
    if (!avatar.kind.empty()) token.add_claim("kind", avatar.kind);
    if (!avatar.at.empty()) token.add_claim("at", nlohmann::json(avatar.at));
    if (!avatar.stats.empty()) token.add_claim("stats", nlohmann::json(avatar.stats));
    return token.signature();
}

VerifiedToken verify_token(const std::string& token, const std::string& secret, const std::string& audience) {
    constexpr double clock_skew_s = 60;
    if (token.empty()) throw BadLogin("this server needs a token; `hearsay token` mints one");
    if (!is_signed_with(token, secret)) throw BadLogin("the token is not signed with this server's secret, by HS256");
    if (std::ranges::count(token, '.') != 2) throw BadLogin("the token is not a well-formed JWT for HS256");
    const size_t payload_start = token.find('.') + 1;
    check_header(decode_part({token.data(), payload_start - 1}));
    const nlohmann::json payload = decode_part({&token[payload_start], token.rfind('.') - payload_start});
    check_audience(payload, audience);

    const auto now_s = static_cast<double>(std::chrono::system_clock::to_time_t(std::chrono::system_clock::now()));
    if (!payload.value("nbf", nlohmann::json()).is_null() && time_claim_s(payload, "nbf") > now_s + clock_skew_s)
        throw BadLogin("the token is not valid yet");
    return {{text_claim(payload, "sub"), text_claim(payload, "role"), avatar_claims(payload), audience},
            time_claim_s(payload, "exp") < now_s};
}

std::string fingerprint_of(const std::string& token, const std::string& role) {
    const std::string text = role + " " + token;
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(reinterpret_cast<const unsigned char*>(text.data()), text.size(), digest.data());
    return {digest.begin(), digest.end()};
}

}  // namespace hearsay::net
