#include "net/auth/token.hpp"

#include <iostream>
#include <nlohmann/json.hpp>
#include <ranges>

#include "cli/commands.hpp"
#include "cli/flags/number_flags.hpp"
#include "cli/flags/shared_flags.hpp"
#include "cli/output/output.hpp"
#include "core/text/user_text.hpp"

namespace hearsay::cli {

int token_command(Flags& flags) {
    std::string secret_file;
    net::Claims claims;
    double ttl_s = 3600;
    bool json = false;
    flags.text("--secret-file", "FILE", secret_file, "The server's secret.").required();
    flags
        .custom("--sub", "NAME", "Who logs in with it.",
                [&](const std::string& value) {
                    if (value.empty() || value.size() > net::max_name_length || escaped(value) != value)
                        throw UsageError("expected a name of 1 to " + std::to_string(net::max_name_length) +
                                         " bytes of plain text");
                    claims.sub = value;
                })
        .required();
    flags
        .custom("--role", "ROLE", "player, spectator or host.",
                [&](const std::string& value) {
                    if (value != "player" && value != "spectator" && value != "host")
                        throw UsageError("expected player, spectator or host");
                    claims.role = value;
                })
        .required();
    add_audience_flag(flags, claims.audience, "Its `aud`: the --audience of the servers that it is for.");
    flags.time("--ttl", ttl_s, "How long it can be used to log in.");
    flags.text("--kind", "KIND", claims.avatar.kind, "Of a new avatar, in place of the world's `players.kind`.");
    add_point_flag(flags, "--at", claims.avatar.at, "Where a new avatar starts.");
    add_stats_flag(flags, "--stats", claims.avatar.stats, "A new avatar's starting stats.");
    add_json_flag(flags, json);
    flags.parse();

    const auto is_plain = [](const std::string& text) { return escaped(text) == text; };
    if (!is_plain(claims.avatar.kind) || !std::ranges::all_of(std::views::keys(claims.avatar.stats), is_plain))
        throw UsageError("the names in --kind and --stats must be plain text");
    const auto expiry =
        std::chrono::system_clock::now() + std::chrono::milliseconds(static_cast<int64_t>(ttl_s * 1000));
    const std::string token = net::mint_token(claims, expiry, net::read_secret(secret_file));
    if (json) {
        print_json({{"token", token}});
    } else {
        std::cout << token << '\n';
    }
    return exit_ok;
}

}  // namespace hearsay::cli
