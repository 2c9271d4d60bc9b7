#include "net/auth/token.hpp"
#include "served.hpp"

namespace hearsay::shard {
namespace {

class Logins : public Served {
protected:
    Logins() { options.gateway.secret = "the server's secret"; }

    static std::string token(const std::string& sub, const std::string& role, int ttl_minutes = 60,
                             const std::string& secret = "the server's secret") {
        return net::mint_token({sub, role}, std::chrono::system_clock::now() + std::chrono::minutes(ttl_minutes),
                               secret);
    }

    void expect_nothing_for(Role role, const std::string& given, const std::string& words) {
        Guest& guest = connect({.role = role, .token = given});
        expect_disconnect(guest, v1::DISCONNECT_REASON_BAD_LOGIN, words);
        EXPECT_EQ(guest.welcomes + guest.updates, 0);
        EXPECT_EQ(heroes(), 0);
    }
};

TEST_F(Logins, AMissingExpiredAlteredOrUnsignedTokenGetsNothing) {
    const std::string player = token("ann", "player");
    const std::string host = token("ann", "host");
    const std::string hosts_claims = host.substr(host.find('.'), host.rfind('.') - host.find('.'));
    const std::string header_for_no_algorithm = "eyJhbGciOiJub25lIiwidHlwIjoiSldUIn0";
    expect_nothing_for(Role::player, "", "needs a token");
    expect_nothing_for(Role::player, token("ann", "player", -1), "expired");
    expect_nothing_for(Role::player, token("ann", "player", 60, "another secret"), "not signed");
    expect_nothing_for(Role::player, player.substr(0, player.size() - 1), "not signed");
    expect_nothing_for(Role::player, "...", "not signed");
    expect_nothing_for(Role::host, host.substr(0, host.rfind('.')) + player.substr(player.rfind('.')), "not signed");
    expect_nothing_for(Role::host, header_for_no_algorithm + hosts_claims + ".", "not signed");
    expect_nothing_for(Role::player, token("", "player"), "'sub'");
}

TEST_F(Logins, ATokenAllowsOnlyItsRoleAndItsName) {
    expect_nothing_for(Role::spectator, token("ann", "player"), "role");
    expect_nothing_for(Role::host, token("ann", "spectator"), "role");
    expect_nothing_for(Role::player, token("ann", "spectator"), "role");
    EXPECT_EQ(connect({.token = token("ann", "player"), .name = "bob"}).avatar()->name, "ann");
    EXPECT_EQ(connect({.role = Role::spectator, .token = token("eve", "spectator"), .play = true}).welcome()->avatar(),
              0);
}

TEST_F(Logins, AHostsTokenAllowsAnyRoleAndName) {
    EXPECT_EQ(connect({.token = token("gate", "host"), .name = "bob"}).avatar()->name, "bob");
    EXPECT_EQ(connect({.role = Role::host, .token = token("gate", "host"), .play = true}).avatar()->name, "gate");
}

TEST_F(Logins, WithoutASecretOnlyLoopbackIsServed) {
    options.gateway.secret.reset();
    for (std::string* address : {&options.gateway.listen, &options.gateway.http}) {
        *address = "0.0.0.0:0";
        EXPECT_THAT([&] { server(); }, testing::ThrowsMessage<InputError>(HasSubstr("--secret-file")));
        *address = "127.0.0.1:0";
    }
}

}  // namespace
}  // namespace hearsay::shard
