#include "net/auth/login.hpp"

#include "core/text/user_text.hpp"
#include "hearsay/v1/welcome.pb.h"
#include "net/auth/token.hpp"
#include "net/transport/gateway.hpp"

namespace hearsay::net {

Login log_in(const v1::Hello& hello, const GatewayOptions& options) {
    if (role_name(hello.role()).empty()) throw BadLogin("the hello must name a role: player, spectator or host");
    const bool plays = hello.role() == v1::ROLE_PLAYER || (hello.role() == v1::ROLE_HOST && hello.play());
    Login login{hello.role(), hello.name(), plays, hello.known_map(), hello.map_pieces()};
    if (options.secret) {
        const auto [claims, has_expired] = verify_token(hello.token(), *options.secret, options.audience);
        if (has_expired && !plays) throw BadLogin(token_has_expired);
        const bool is_host = claims.role == role_name(v1::ROLE_HOST);
        if (!is_host && claims.role != role_name(login.role))
            throw BadLogin("the token is for the role '" + printable(claims.role) + "', not " + role_name(login.role));
        if (!is_host || login.name.empty()) login.name = claims.sub;
        login.avatar = claims.avatar;
        login.fingerprint = fingerprint_of(hello.token(), role_name(login.role));
        login.has_expired = has_expired;
    }
    if (login.name.size() > max_name_length)
        throw BadLogin("a name may have at most " + std::to_string(max_name_length) + " bytes");
    return login;
}

std::string role_name(v1::Role role) {
    if (role == v1::ROLE_PLAYER) return "player";
    if (role == v1::ROLE_SPECTATOR) return "spectator";
    return role == v1::ROLE_HOST ? "host" : "";
}

}  // namespace hearsay::net
