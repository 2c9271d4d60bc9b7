#include "shard/metrics.hpp"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>
#include <filesystem>

#include "shard/process_usage.hpp"

namespace hearsay::shard {
namespace {

/// Builds the families afresh for each scrape, so that a kind removed by a reload leaves no series behind.
struct Sheet {
    using Labels = std::vector<prometheus::ClientMetric::Label>;

    std::vector<prometheus::MetricFamily> families;

    /// A name that ends in _total is a counter's.
    void family(const std::string& name, const char* help) {
        using prometheus::MetricType;
        families.push_back(
            {"hearsay_" + name, help, name.ends_with("_total") ? MetricType::Counter : MetricType::Gauge});
    }

    void series(Labels labels, double value) {
        prometheus::ClientMetric& metric = families.back().metric.emplace_back();
        metric.label = std::move(labels);
        metric.counter.value = metric.gauge.value = value;
    }

    void single(const std::string& name, const char* help, uint64_t value) {
        family(name, help);
        series({}, static_cast<double>(value));
    }

    void by(const char* label, const std::string& name, const char* help,
            const std::map<std::string, uint64_t>& counts) {
        family(name, help);
        for (const auto& [key, count] : counts) series({{label, key}}, static_cast<double>(count));
    }
};

void add_clock(const Readings& readings, Sheet& sheet) {
    const ShardCounts& counts = readings.counts;
    sheet.single("ticks_total", "Ticks that the world has run.", static_cast<uint64_t>(readings.tick));
    sheet.single("ticks_late_total", "Ticks that started over half a period late.", counts.ticks_late);
    sheet.single("ticks_skipped_total", "Ticks given up because the server fell behind.", counts.ticks_skipped);
    sheet.single("tick_rate", "Ticks a second that the world asks for.", static_cast<uint64_t>(readings.tick_rate));
    sheet.single("paused", "1 while a host has paused the world.", counts.paused ? 1 : 0);
    sheet.family("phase_seconds_total", "Time spent in each phase of the tick.");
    for_each_phase(readings, [&](std::string_view phase, double seconds) {
        sheet.series({{"phase", std::string(phase)}}, seconds);
    });
    sheet.by("result", "reloads_total", "Attempts to reload the rules.",
             {{"ok", counts.reloads}, {"refused", counts.reloads_refused}});
}

void add_world(const Readings& readings, Sheet& sheet) {
    const SimCounters& counters = readings.counters;
    sheet.single("entities", "Entities in the world.", readings.gauges.entities);
    sheet.single("agents", "Entities that have a mind.", readings.gauges.agents);
    sheet.by("kind", "population", "Entities of each kind.", readings.gauges.population);
    sheet.single("thinks_total", "Thinks.", counters.thinks);
    sheet.single("sightings_total", "Entities taken in, summed over thinks.", counters.sightings);
    sheet.single("routes_total", "Paths searched for.", counters.routes);
    sheet.single("routes_waiting", "Paths waiting for their turn.", readings.gauges.routes_waiting);
    sheet.by("action", "actions_total", "Actions that took effect.", counters.actions);
    sheet.family("problems_total", "Signs that the rules are going wrong for an agent.");
    for (const auto& [problem_key, seen] : counters.problems)
        sheet.series({{"problem", std::string(problem_names[raw(problem_key.problem)])},
                      {"kind", problem_key.kind},
                      {"option", problem_key.option}},
                     static_cast<double>(seen.count));
}

void add_network(const ShardCounts& counts, const net::TrafficStats& traffic, Sheet& sheet) {
    sheet.single("connections", "Open TCP and WebSocket connections.", traffic.connections);
    sheet.single("players", "Players whose avatar is in the world.", counts.players);
    sheet.single("clients_behind", "Clients sent no updates until they catch up.", counts.clients_behind);
    sheet.single("fresh_pictures_total", "Updates that carried a whole view.", counts.fresh_pictures);
    sheet.single("received_messages_total", "Messages from clients.", traffic.messages_in);
    sheet.single("received_bytes_total", "Bytes from clients.", traffic.bytes_in);
    sheet.single("sent_bytes_total", "Bytes to clients.", traffic.bytes_out);
    sheet.single("accept_failures_total", "Failures to accept a connection.", traffic.accept_failures);
    sheet.by("reason", "disconnects_total", "Connections that the server ended.", traffic.disconnects);
}

void add_store(const Readings& readings, const std::string& folder, Sheet& sheet) {
    const store::StoreMetrics& store = *readings.store;
    const auto seconds = [&](const std::string& name, const char* help, double value) {
        sheet.family(name, help);
        sheet.series({}, value);
    };
    const auto age_s = [&](Tick tick) { return static_cast<double>(readings.tick - tick) / readings.tick_rate; };
    sheet.single("store_failing", "1 while the journal or a snapshot cannot be written.",
                 store.journal.fault.empty() && store.snapshots.fault.empty() ? 0 : 1);
    sheet.single("store_holding_world", "1 while the world stands still for the disk.",
                 readings.counts.waiting_for_disk ? 1 : 0);
    sheet.single("store_bytes", "Size of the store on disk.", store.bytes_on_disk);
    std::error_code unknown;
    if (const uint64_t free_bytes = std::filesystem::space(folder, unknown).available; !unknown)
        sheet.single("store_free_bytes", "Space left on that disk.", free_bytes);
    sheet.single("store_unsaved_bytes", "Journal that is waiting for the disk.", store.journal.unsaved_bytes);
    seconds("store_unsaved_seconds", "The world's time that a crash now would lose.", age_s(store.journal.tick));
    sheet.by("result", "store_commits_total", "Commits of the journal.",
             {{"ok", store.journal.commits}, {"failed", store.journal.failures}});
    seconds("store_commit_seconds_total", "Time taken by those that succeeded.", store.journal.commit_seconds);
    sheet.by("result", "store_snapshots_total", "Snapshots.",
             {{"ok", store.snapshots.written}, {"failed", store.snapshots.failures}});
    sheet.single("store_snapshot_under_way", "1 while one is being taken.", store.is_taking_snapshot ? 1 : 0);
    seconds("store_snapshot_age_seconds", "The world's time since the newest.", age_s(store.snapshots.tick));
    sheet.single("store_snapshot_bytes", "Size of the last that was written.", store.snapshots.last_bytes);
    seconds("store_snapshot_seconds", "Time taken to write it.", store.snapshots.last_seconds);
    seconds("store_recovery_seconds", "Time taken to resume at the start.", store.recovery_seconds);
}

void add_zone(const cluster::ZoneMetrics& zone, Sheet& sheet) {
    sheet.family("zone_info", "Always 1.");
    sheet.series({{"name", zone.name}, {"number", std::to_string(zone.number)}}, 1);
    sheet.single("zone_lease_held", "0 while the zone stands still for want of its lease.", zone.holds_lease ? 1 : 0);
    sheet.single("zone_broker_up", "1 while the broker carries the zone's letters.", zone.broker_is_up ? 1 : 0);
    sheet.by("zone", "zone_portal_open", "1 while travellers may set out for that zone.", zone.portals_open);
    sheet.by("zone", "zone_travellers_waiting", "Travellers for whom no receipt has come.", zone.waiting);
    sheet.by("zone", "zone_departures_total", "Travellers who have left, since the world began.", zone.departures);
    sheet.by("zone", "zone_arrivals_total", "Travellers who have come, since the world began.", zone.arrivals);
    sheet.by("zone", "zone_resends_total", "Travellers sent again for want of a receipt.", zone.resends);
    sheet.by("zone", "zone_refusals_total", "Entities kept here because that zone lacks a kind.", zone.refusals);
    sheet.by("zone", "zone_deferrals_total", "Times that a traveller could not come in.", zone.deferrals);
    sheet.single("zone_events_waiting", "Events that the stream does not have yet.", zone.events_waiting);
    sheet.single("zone_events_published_total", "Events published, since the world began.", zone.events_published);
    sheet.single("zone_events_dropped_total", "Events given up: too many waited, or too large.", zone.events_dropped);
}

void add_process(const ShardOptions& options, std::chrono::system_clock::time_point started, Sheet& sheet) {
    const ProcessUsage usage = read_process_usage();
    sheet.by("version", "build_info", "Always 1.", {{HEARSAY_VERSION, 1}});
    sheet.single("start_time_seconds", "When the process started, in Unix time.",
                 static_cast<uint64_t>(std::chrono::system_clock::to_time_t(started)));
    sheet.single("threads", "Threads that the simulation uses.", static_cast<uint64_t>(options.simulation.threads));
    sheet.family("cpu_seconds_total", "CPU time used by the process.");
    sheet.series({}, usage.cpu_seconds);
    sheet.single("resident_memory_bytes", "Memory used by the process.", usage.resident_bytes);
    sheet.single("connections_limit", "The value of --max-connections.", options.gateway.limits.connections);
}

}  // namespace

void Metrics::publish(Readings readings) {
    const std::scoped_lock lock(mutex_);
    readings_ = std::move(readings);
}

std::string Metrics::text(const net::TrafficStats& traffic, const ShardOptions& options, bool is_ready) const {
    std::unique_lock lock(mutex_);
    const Readings readings = readings_;
    lock.unlock();

    Sheet sheet;
    sheet.families.push_back({"hearsay_tick_seconds",
                              "Time taken by a tick, from its inputs to its updates.",
                              prometheus::MetricType::Histogram,
                              {tick_seconds_.Collect()}});
    sheet.single("ready", "1 while /readyz answers 200.", is_ready ? 1 : 0);
    add_process(options, started_, sheet);
    add_clock(readings, sheet);
    add_world(readings, sheet);
    if (readings.store) add_store(readings, options.store.folder, sheet);
    if (readings.zone) add_zone(*readings.zone, sheet);
    add_network(readings.counts, traffic, sheet);
    return prometheus::TextSerializer().Serialize(sheet.families);
}

}  // namespace hearsay::shard
