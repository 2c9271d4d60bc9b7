#include <fmt/core.h>
#include <unistd.h>
#include <cmath>
#include <iostream>
#include <nlohmann/json.hpp>
#include <numeric>

#include "bots/swarm.hpp"
#include "cli/commands.hpp"
#include "cli/flags/number_flags.hpp"
#include "cli/flags/shared_flags.hpp"
#include "cli/output/output.hpp"
#include "cli/remote_server.hpp"
#include "cli/signals.hpp"
#include "core/text/user_text.hpp"
#include "net/transport/gateway.hpp"

namespace hearsay::cli {
namespace {

void add_bad_mode_flags(Flags& flags, bots::SwarmOptions& options) {
    constexpr std::array<const char*, bots::bad_mode_names.size()> habits = {
        "stop reading for long spells", "send far too many inputs", "go silent without closing, then log in again",
        "drop their connection every few seconds", "walk to one spot"};
    for (size_t sort = 0; sort < habits.size(); ++sort)
        flags
            .count("--" + std::string(bots::bad_mode_names[sort]), options.misbehaving[sort],
                   std::string("This many of the bots ") + habits[sort] + ".")
            .heading = "Bad behavior";
}

Json load_stats_as_json(const bots::LoadStats& load_stats) {
    const auto hundredths = [](double value) { return std::round(value * 100) / 100; };
    return {
        {"connected", load_stats.connected},
        {"dropped", load_stats.dropped},
        {"updates_per_second", hundredths(load_stats.updates_per_second)},
        {"bytes_per_client_second", hundredths(load_stats.bytes_per_client_second)},
        {"visible_mean", hundredths(load_stats.visible_mean)},
        {"input_latency_ms",
         {{"p50", hundredths(load_stats.input_latency_p50_ms)}, {"p99", hundredths(load_stats.input_latency_p99_ms)}}},
        {"mismatches", load_stats.mismatches},
        {"checks", load_stats.checks},
        {"actions", load_stats.actions},
        {"disconnects", load_stats.disconnects}};
}

void print_load_stats(const std::string& who, const bots::LoadStats& load_stats) {
    std::cout << fmt::format("{} connected, {} dropped.\n", counted(load_stats.connected, who),
                             grouped(load_stats.dropped))
              << fmt::format("  Each had {:.1f} updates and {:.1f} bytes a second, with {:.1f} entities in view.\n",
                             load_stats.updates_per_second, load_stats.bytes_per_client_second, load_stats.visible_mean)
              << fmt::format("  Input latency: median {:.1f} ms, p99 {:.1f} ms.\n", load_stats.input_latency_p50_ms,
                             load_stats.input_latency_p99_ms)
              << fmt::format("  {}; {} in {}.\n", counted(load_stats.actions, "action"),
                             counted(load_stats.mismatches, "mismatch", "mismatches"),
                             counted(load_stats.checks, "check"));
}

}  // namespace

int bots_command(Flags& flags) {
    constexpr uint32_t max_bots = 1'000'000;
    bots::SwarmOptions options{.count = 10, .name_prefix = "bot" + std::to_string(getpid())};
    bool json = false;
    RemoteServer remote(flags);
    flags.count("--count", options.count, "How many bots. With --token, more than one needs a host's.", 1, max_bots);
    flags.time("--duration", options.duration_s, "How long they play, once all have logged in.");
    flags.text("--name", "PREFIX", options.name_prefix, "They log in as PREFIX-1, PREFIX-2 and so on.").default_text =
        "botPID";
    flags.count("--seed", options.seed, "For their choices.");
    std::vector<float> rally;
    add_names_flag(flags, "--fight", "KIND", options.fight.foes, "They attack the nearest of these kinds or tags.");
    add_names_flag(flags, "--with", "ACTION", options.fight.actions,
                   "They fight with these, not all that they can do.");
    add_point_flag(flags, "--rally", rally, "They gather here while they see no foe.");
    add_points_flag(
        flags, "--gather", options.gatherings,
        "They are dealt out among these places, and teleported back when 30 m away. It logs in as a host too.");
    add_json_flag(flags, json);
    add_bad_mode_flags(flags, options);
    flags.parse();

    if (options.fight.foes.empty() && !options.fight.actions.empty()) throw UsageError("--with needs --fight");
    if (!rally.empty()) options.fight.rally = {rally[0], rally[1], rally.size() > 2 ? rally[2] : 0};
    const uint64_t misbehaving = std::accumulate(options.misbehaving.begin(), options.misbehaving.end(), uint64_t{0});
    if (misbehaving > options.count) throw UsageError("more bots are to misbehave than --count gives");
    constexpr uint64_t spare_files = 32;
    if (const uint64_t files = net::raise_open_file_limit(); files < options.count + spare_files)
        throw std::runtime_error("this process may open only " + grouped(files) + " files; `ulimit -Hn` raises that");
    options.address = remote.address();
    options.websocket = remote.uses_websocket();
    options.token_for = remote.tokens_for("player");
    options.host_token = remote.tokens_for("host")(options.name_prefix);

    catch_stop_signals();
    Progress progress("seconds", static_cast<uint64_t>(std::ceil(options.duration_s)));
    options.should_go_on = [&](double elapsed_s) {
        progress.show(static_cast<uint64_t>(elapsed_s));
        return !is_stop_requested();
    };
    const bots::SwarmReport report = bots::run_swarm(options);
    progress.clear();

    const bots::LoadStats& good = report.well_behaved;
    const uint64_t connected = good.connected + report.misbehaving.connected;
    for (const auto& [message, count] :
         (connected == 0 && good.disconnects.empty() ? report.misbehaving : good).disconnects)
        std::cerr << "hearsay bots: " << counted(count, "bot") << ": " << escaped(message) << '\n';
    if (json) {
        Json result = load_stats_as_json(good);
        if (misbehaving > 0) result["misbehaving"] = load_stats_as_json(report.misbehaving);
        print_json(result);
    } else if (connected > 0) {
        print_load_stats(misbehaving > 0 ? "well-behaved bot" : "bot", good);
        if (misbehaving > 0) print_load_stats("misbehaving bot", report.misbehaving);
    }
    const bool all_is_well =
        connected == options.count && good.dropped + good.mismatches + report.misbehaving.mismatches == 0;
    return all_is_well ? exit_ok : exit_failed;
}

}  // namespace hearsay::cli
