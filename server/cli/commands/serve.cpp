#include <spdlog/spdlog.h>
#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/control_groups.hpp"
#include "cli/flags/number_flags.hpp"
#include "cli/flags/shared_flags.hpp"
#include "cli/flags/store_flags.hpp"
#include "cli/flags/zone_flags.hpp"
#include "cli/output/logging.hpp"
#include "cli/output/output.hpp"
#include "cli/signals.hpp"
#include "cli/usable_cores.hpp"
#include "cli/world_source.hpp"
#include "core/text/user_text.hpp"
#include "net/auth/token.hpp"
#include "shard/shard.hpp"
#include "store/recovery.hpp"
#include "viewer_files.hpp"

namespace hearsay::cli {
namespace {

void add_network_limit_flags(Flags& flags, net::NetLimits& limits) {
    add_limit_flag(flags, "--max-connections", limits.connections, "Clients at once.");
    add_limit_flag(flags, "--max-message-bytes", limits.message_bytes, "Size of a message from a client.");
    add_limit_flag(flags, "--max-host-message-bytes", limits.host_message_bytes, "The same, from a host.");
    add_limit_flag(flags, "--max-commands-per-second", limits.commands_per_second, "Messages from a client.");
    add_limit_flag(flags, "--max-host-commands-per-second", limits.host_commands_per_second, "The same, from a host.");
    flags.time("--max-hello-time", limits.hello_s, "From connecting to saying hello.").heading = "Limits";
    flags.time("--max-idle-time", limits.idle_s, "Silence from a client.").heading = "Limits";
    add_limit_flag(flags, "--max-queued-bytes", limits.queued_bytes, "Bytes waiting for one client.");
    add_limit_flag(flags, "--max-view-entities", limits.view_entities, "Entities in a player's view.");
    add_limit_flag(flags, "--max-spectator-view-entities", limits.spectator_view_entities,
                   "The same, for spectators and hosts.");
    add_limit_flag(flags, "--max-keys", limits.keys, "Hosts' keys that are remembered.");
    add_limit_flag(flags, "--max-notices", limits.notices, "Notices kept for hosts to catch up on.");
    add_limit_flag(flags, "--max-guests", limits.guests, "Nameless players who are remembered after they have left.");
}

void add_view_range_flag(Flags& flags, float& range_m) {
    flags
        .custom("--view-range", "METRES", "How far players see.",
                [&range_m](const std::string& value) {
                    range_m = finite_number_in(value).value_or(0);
                    if (range_m <= 0 || range_m > 1e6F)
                        throw UsageError("expected a number of metres above 0, and up to a million");
                })
        .default_text = fmt::format("{}", range_m);
}

void warn_of_settings(const shard::ShardOptions& options, int tick_rate) {
    constexpr size_t shortest_strong_secret = 32;
    const net::GatewayOptions& gateway = options.gateway;
    if (gateway.secret && gateway.secret->size() < shortest_strong_secret)
        spdlog::warn("a secret under 32 bytes can be guessed from any token; `openssl rand -hex 32` makes a good one");
    if (gateway.limits.commands_per_second <= static_cast<uint64_t>(tick_rate))
        spdlog::warn("a walking player sends {} inputs a second, so raise --max-commands-per-second", tick_rate);
    if (const uint64_t files = net::raise_open_file_limit(); files < gateway.limits.connections)
        spdlog::warn("this process may open only {} files, which is under --max-connections", files);
    if (const int cores = usable_cores(); options.simulation.threads > cores)
        spdlog::warn("--threads is {}, but CPU affinity and quota allow {}; the rest will only slow each tick",
                     options.simulation.threads, counted(static_cast<uint64_t>(cores), "core"));
}

void warn_of_saving(const shard::ShardOptions& options, const Limits& in_force) {
    if (options.store.folder.empty())
        spdlog::warn("nothing will be saved, so the world is lost when the server stops; --data DIR keeps it");
    if (in_force.keeps_saved_mind_limit && in_force.mind_bytes > default_mind_bytes())
        spdlog::warn(
            "the saved world's minds are over the default --max-mind-bytes of {}, so it keeps its limit of {} and may "
            "run out of memory",
            default_mind_bytes(), in_force.mind_bytes);
}

void announce(const shard::Shard& server, const shard::ShardOptions& options, bool json) {
    const SimGauges gauges = server.simulation().gauges();
    spdlog::info("serving {}: {}, {}, {} ticks a second, {}", printable(options.world_path),
                 counted(gauges.entities, "entity", "entities"), counted(gauges.agents, "agent"),
                 server.simulation().rules().tick_rate,
                 counted(static_cast<uint64_t>(options.simulation.threads), "thread"));
    if (json || logs_json()) {
        print_json({{"listen", server.tcp_address()}, {"http", server.http_address()}});
    } else {
        std::cout << "Viewer:  http://" << server.http_address() << "/\nClients: " << server.tcp_address()
                  << " by TCP, or ws://" << server.http_address() << "/ws\n"
                  << std::flush;
    }
}

void serve_until_stopped(const shard::ShardOptions& options, bool json) {
    shard::Shard server(options);
    warn_of_settings(options, server.simulation().rules().tick_rate);
    warn_of_saving(options, server.simulation().asset().limits);
    announce(server, options, json);
    server.run([&] {
        if (take_hangup()) server.request_reload();
        return !is_stop_requested();
    });
    spdlog::info("stopping at tick {}", server.simulation().scene().tick);
    server.stop();
}

}  // namespace

int serve_command(Flags& flags) {
    std::string world = "village";
    std::string secret_file;
    shard::ShardOptions options;
    Limits limits{.mind_bytes = default_mind_bytes()};
    bool json = false;
    add_world_argument(flags, world);
    flags.text("--listen", "HOST:PORT", options.gateway.listen, "For clients by TCP. Port 0 picks a free one.");
    flags.text("--http", "HOST:PORT", options.gateway.http, "For the viewer, WebSocket, health and metrics.");
    const Flag& secret =
        flags.text("--secret-file", "FILE", secret_file, "Ask for tokens signed with this. Needed beyond loopback.");
    add_audience_flag(flags, options.gateway.audience, "Take only tokens whose `aud` names this.");
    flags.toggle("--watch", options.watch, "Reload whenever the world's files change.");
    add_view_range_flag(flags, options.view_range_m);
    flags.time("--linger", options.linger_s, "How long an avatar waits for its player to reconnect.");
    add_threads_flag(flags, options.simulation.threads);
    add_seed_flag(flags, options.simulation.seed);
    add_log_flags(flags);
    add_json_flag(flags, json);
    add_store_flags(flags, options.store);
    add_zone_flags(flags, options.zone);
    add_network_limit_flags(flags, options.gateway.limits);
    const Flag& mind_limit = add_limit_flags(flags, limits);
    flags.parse();
    settle_mind_limit(mind_limit, options.store, limits);
    finish_zone_flags(options);
    if (!options.gateway.audience.empty() && !secret.given) throw UsageError("--audience needs --secret-file");
    if (options.gateway.limits.hello_s == 0 || options.gateway.limits.idle_s == 0)
        throw UsageError("--max-hello-time and --max-idle-time must be above 0");

    const WorldSource source = locate_world(world);
    if (options.watch && source.built_in)
        throw UsageError("--watch needs a world on disk, and '" + printable(world) + "' is built in");
    options.world_path = source.path;
    options.viewer = viewer_files();
    options.open_files = [source, limits, threads = options.simulation.threads] {
        return source.files(limits, threads);
    };
    if (secret.given) options.gateway.secret = net::read_secret(secret_file);

    options.store.should_stop = is_stop_requested;

    catch_stop_signals();
    catch_hangups();
    survive_file_size_limit();
    try {
        serve_until_stopped(options, json);
    } catch (const store::RecoveryStopped&) {
        spdlog::info("stopping before the world was ready");
    }
    return exit_ok;
}

}  // namespace hearsay::cli
