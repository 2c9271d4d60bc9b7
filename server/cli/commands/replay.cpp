#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/flags/shared_flags.hpp"
#include "cli/output/logging.hpp"
#include "cli/output/output.hpp"
#include "cli/output/replay_report.hpp"
#include "cli/signals.hpp"
#include "cli/world_source.hpp"
#include "net/auth/token.hpp"
#include "replay/replay_server.hpp"
#include "replay/time_spec.hpp"
#include "viewer_files.hpp"

namespace hearsay::cli {
namespace {

struct ReplayRequest {
    std::string folder;
    std::optional<replay::TimeSpec> from, to, at;
    std::optional<std::string> why, events, rules, secret_file;
    std::string not_option;
    Lookup by = Lookup::any;
    size_t last_events = 200;
    bool serves = false, json = false;
    shard::ShardOptions serving;
    Limits limits;
};

void add_time_spec_flag(Flags& flags, std::string name, std::optional<replay::TimeSpec>& into, std::string help) {
    flags.custom(std::move(name), "TIME", std::move(help), [&into](const std::string& value) {
        into = replay::parse_time_spec(value,
                                       std::chrono::floor<std::chrono::milliseconds>(std::chrono::system_clock::now()));
        if (!into) throw UsageError(std::string("expected ") + replay::forms_of_time);
    });
}

void add_optional_flag(Flags& flags, std::string name, std::string placeholder, std::optional<std::string>& into,
                       std::string help) {
    flags.custom(std::move(name), std::move(placeholder), std::move(help),
                 [&into](const std::string& value) { into = value; });
}

void parse_replay_flags(Flags& flags, ReplayRequest& request) {
    net::GatewayOptions& gateway = request.serving.gateway;
    // Not a live server's ports, so that both can run at once.
    gateway.listen = "127.0.0.1:7778";
    gateway.http = "127.0.0.1:7781";
    flags.text("DIR", "", request.folder, "A folder given as --data. A server may be using it.").required();
    add_time_spec_flag(flags, "--from", request.from, std::string("Where to start: ") + replay::forms_of_time + ".");
    add_time_spec_flag(flags, "--to", request.to, "Where to stop. Without these two, all that is kept is replayed.");
    add_optional_flag(flags, "--events", "ENTITY", request.events, "List what it did, and what befell it.");
    flags.count("--last", request.last_events, "With --events: how many to list at most.", 1);
    add_optional_flag(flags, "--why", "ENTITY", request.why, "Explain its last decision up to --at.");
    add_time_spec_flag(flags, "--at", request.at, "With --why: the moment to ask about.");
    flags.text("--not", "OPTION", request.not_option, "With --why: say what kept this option out.");
    add_lookup_flag(flags, request.by);
    add_optional_flag(flags, "--rules", "WORLD", request.rules, "Say what these rules would have changed.");
    flags.toggle("--serve", request.serves, "Show the history in the viewer.");
    flags.text("--http", "HOST:PORT", gateway.http, "With --serve: for the viewer. Port 0 picks a free one.");
    flags.text("--listen", "HOST:PORT", gateway.listen, "With --serve: for clients by TCP.");
    add_optional_flag(flags, "--secret-file", "FILE", request.secret_file,
                      "With --serve: ask for tokens signed with this.");
    add_audience_flag(flags, gateway.audience, "With --secret-file: take only tokens whose `aud` names this.");
    add_threads_flag(flags, request.serving.simulation.threads);
    add_log_flags(flags);
    add_json_flag(flags, request.json);
    add_limit_flag(flags, "--max-spectator-view-entities", gateway.limits.spectator_view_entities,
                   "Entities in the viewer at once.");
    add_limit_flags(flags, request.limits);
    flags.parse();

    if (std::ranges::count(
            std::array{request.why.has_value(), request.events.has_value(), request.rules.has_value(), request.serves},
            true) > 1)
        throw UsageError("give only one of --events, --why, --rules and --serve");
    if (request.why.has_value() != request.at.has_value()) throw UsageError("--why and --at go together");
    if (!request.why && !request.not_option.empty()) throw UsageError("--not goes with --why");
    if (!request.why && !request.events && request.by != Lookup::any)
        throw UsageError("--by goes with --why or --events");
    if (request.serves && !gateway.audience.empty() && !request.secret_file)
        throw UsageError("--audience needs --secret-file");
    if (request.why && (request.from || request.to)) throw UsageError("--why takes --at, not --from or --to");
}

replay::Span span_asked_for(const ReplayRequest& request, const replay::History& history) {
    const replay::Span span{request.from ? tick_of(*request.from, history) : history.kept().first,
                            request.to ? tick_of(*request.to, history) : history.kept().last};
    if (span.first > span.last)
        throw UsageError("--from is tick " + std::to_string(span.first) + ", which is after --to, tick " +
                         std::to_string(span.last));
    return span;
}

int serve_history(ReplayRequest& request, const replay::History& history, replay::Span span) {
    request.serving.viewer = viewer_files();
    if (request.secret_file) request.serving.gateway.secret = net::read_secret(*request.secret_file);
    catch_stop_signals();
    replay::ReplayServer replay_server(history, request.serving, span.first,
                                       request.to ? std::optional(span.last) : std::nullopt);
    if (request.json || logs_json()) {
        print_json({{"listen", replay_server.tcp_address()},
                    {"http", replay_server.http_address()},
                    {"first_tick", span.first},
                    {"last_tick", span.last}});
    } else {
        std::cout << "History: " << replay::format(span, history) << "\nViewer:  http://"
                  << replay_server.http_address() << "/\nClients: " << replay_server.tcp_address() << " by TCP\n"
                  << std::flush;
    }
    replay_server.run([] { return !is_stop_requested(); });
    return exit_ok;
}

/// If the replay may have diverged, the answer is still printed but the command fails.
int status_given(const std::string& divergence_warning) {
    if (!divergence_warning.empty()) print_problem("hearsay replay: error: " + divergence_warning);
    return divergence_warning.empty() ? exit_ok : exit_failed;
}

int answer_from_history(const ReplayRequest& request, replay::History& history, replay::Span span) {
    const ReplayReport report{history, request.json};
    if (request.at) span.first = span.last = tick_of(*request.at, history);
    const Tick start = history.reader().snapshot_at_or_before(span.first).value_or(store::SnapshotInfo{}).tick;
    Progress progress("ticks", static_cast<uint64_t>(span.last + 1 - start));
    history.on_tick = [&](Tick tick) { progress.show(static_cast<uint64_t>(std::max<Tick>(tick - start, 1))); };
    const auto print = [&](const auto&... found) {
        progress.clear();
        report.print(found...);
    };

    if (request.why) {
        const replay::PastThink think = replay::last_think(history, {*request.why, request.by}, span.last);
        print(think, span.last, request.not_option);
        return status_given(think.divergence_warning);
    }
    if (request.events) {
        const EntityQuery entity{*request.events, request.by};
        replay::EntityEventLog event_log(history, entity, span.first, request.last_events);
        event_log.run_to(span.last);
        if (event_log.entity_events().empty()) replay::check_is_known(entity, event_log.cursor().simulation());
        print(event_log, span);
        return status_given(event_log.cursor().divergence_warning());
    }
    if (request.rules) {
        const WorldSource source = locate_world(*request.rules);
        Files files = source.files(request.limits);
        const WorldAsset rules = load_asset(source.path, files);
        print_diagnostics(rules.warnings);
        const replay::Comparison comparison = replay::compare(history, span, rules);
        print(comparison, span);
        return status_given(comparison.divergence_warning);
    }
    const replay::VerifyResult verify_result = replay::verify(history, span);
    print(verify_result);
    return verify_result.fault.empty() ? exit_ok : exit_failed;
}

}  // namespace

int replay_command(Flags& flags) {
    ReplayRequest request;
    parse_replay_flags(flags, request);
    replay::History history(request.folder, request.serving.simulation.threads);
    const int status_of_store = status_given(history.lost_end());
    const replay::Span span = span_asked_for(request, history);
    const int status =
        request.serves ? serve_history(request, history, span) : answer_from_history(request, history, span);
    return std::max(status, status_of_store);
}

}  // namespace hearsay::cli
