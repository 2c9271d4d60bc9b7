#include "shard/monitoring/metrics.hpp"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>
#include <filesystem>

#include "shard/monitoring/process_usage.hpp"

namespace hearsay::shard {
namespace {

/// Builds the families afresh for each scrape, so that a kind removed by a reload leaves no series behind.
struct MetricFamilies {
    using Labels = std::vector<prometheus::ClientMetric::Label>;

    std::vector<prometheus::MetricFamily> families;

    /// A name that ends in _total is a counter; any other is a gauge.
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

void add_clock(const MetricsSnapshot& snapshot, MetricFamilies& exposition) {
    const ShardCounts& counts = snapshot.counts;
    exposition.single("ticks_total", "Ticks that the world has run.", static_cast<uint64_t>(snapshot.tick));
    exposition.single("ticks_late_total", "Ticks that started over half a period late.", counts.ticks_late);
    exposition.single("ticks_skipped_total", "Ticks given up because the server fell behind.", counts.ticks_skipped);
    exposition.single("tick_rate", "Ticks a second that the world asks for.",
                      static_cast<uint64_t>(snapshot.tick_rate));
    exposition.single("paused", "1 while a host has paused the world.", counts.paused ? 1 : 0);
    exposition.family("phase_seconds_total", "Time spent in each phase of the tick.");
    for_each_phase(snapshot, [&](std::string_view phase, double seconds) {
        exposition.series({{"phase", std::string(phase)}}, seconds);
    });
    exposition.by("result", "reloads_total", "Attempts to reload the rules.",
                  {{"ok", counts.reloads}, {"refused", counts.reloads_refused}});
}

void add_world(const MetricsSnapshot& snapshot, MetricFamilies& exposition) {
    const SimCounters& counters = snapshot.counters;
    exposition.single("entities", "Entities in the world.", snapshot.gauges.entities);
    exposition.single("agents", "Entities that have a mind.", snapshot.gauges.agents);
    exposition.single("far_agents", "Agents that are far from every avatar and puppet.", snapshot.gauges.far_agents);
    exposition.by("kind", "population", "Entities of each kind.", snapshot.gauges.population);
    exposition.single("thinks_total", "Thinks.", counters.thinks);
    exposition.single("far_thinks_total", "Thinks of far agents.", counters.far_thinks);
    exposition.single("sightings_total", "Entities taken in, summed over thinks.", counters.sightings);
    exposition.single("routes_total", "Paths searched for.", counters.routes);
    exposition.single("routes_waiting", "Paths waiting for their turn.", snapshot.gauges.routes_waiting);
    exposition.by("action", "actions_total", "Actions that took effect.", counters.actions);
    exposition.family("problems_total", "Signs that the rules are going wrong for an agent.");
    for (const auto& [problem_key, seen] : counters.problems)
        exposition.series({{"problem", std::string(problem_names[raw(problem_key.problem)])},
                           {"kind", problem_key.kind},
                           {"option", problem_key.option}},
                          static_cast<double>(seen.count));
}

void add_network(const ShardCounts& counts, const net::TrafficStats& traffic, MetricFamilies& exposition) {
    exposition.single("connections", "Open TCP and WebSocket connections.", traffic.connections);
    exposition.single("players", "Players whose avatar is in the world.", counts.players);
    exposition.single("clients_behind", "Clients sent no updates until they catch up.", counts.clients_behind);
    exposition.single("fresh_pictures_total", "Updates that carried a whole view.", counts.full_updates);
    exposition.single("received_messages_total", "Messages from clients.", traffic.messages_in);
    exposition.single("received_bytes_total", "Bytes from clients.", traffic.bytes_in);
    exposition.single("sent_bytes_total", "Bytes to clients.", traffic.bytes_out);
    exposition.single("accept_failures_total", "Failures to accept a connection.", traffic.accept_failures);
    exposition.by("reason", "disconnects_total", "Connections that the server ended.", traffic.disconnects);
}

void add_store(const MetricsSnapshot& snapshot, const std::string& folder, MetricFamilies& exposition) {
    const store::StoreMetrics& store = *snapshot.store;
    const auto seconds = [&](const std::string& name, const char* help, double value) {
        exposition.family(name, help);
        exposition.series({}, value);
    };
    const auto age_s = [&](Tick tick) { return static_cast<double>(snapshot.tick - tick) / snapshot.tick_rate; };
    exposition.single("store_failing", "1 while the journal or a snapshot cannot be written.",
                      store.journal.fault.empty() && store.snapshots.fault.empty() ? 0 : 1);
    exposition.single("store_holding_world", "1 while the world stands still for the disk.",
                      snapshot.counts.waiting_for_disk ? 1 : 0);
    exposition.single("store_bytes", "Size of the store on disk.", store.bytes_on_disk);
    std::error_code unknown;
    if (const uint64_t free_bytes = std::filesystem::space(folder, unknown).available; !unknown)
        exposition.single("store_free_bytes", "Space left on that disk.", free_bytes);
    exposition.single("store_unsaved_bytes", "Journal that is waiting for the disk.", store.journal.unsaved_bytes);
    seconds("store_unsaved_seconds", "The world's time that a crash now would lose.", age_s(store.journal.tick));
    exposition.by("result", "store_commits_total", "Commits of the journal.",
                  {{"ok", store.journal.commits}, {"failed", store.journal.failures}});
    seconds("store_commit_seconds_total", "Time taken by those that succeeded.", store.journal.commit_seconds);
    exposition.by("result", "store_snapshots_total", "Snapshots.",
                  {{"ok", store.snapshots.written}, {"failed", store.snapshots.failures}});
    exposition.single("store_snapshot_under_way", "1 while one is being taken.", store.is_taking_snapshot ? 1 : 0);
    seconds("store_snapshot_age_seconds", "The world's time since the newest.", age_s(store.snapshots.tick));
    exposition.single("store_snapshot_bytes", "Size of the last that was written.", store.snapshots.last_bytes);
    seconds("store_snapshot_seconds", "Time taken to write it.", store.snapshots.last_seconds);
    seconds("store_recovery_seconds", "Time taken to resume at the start.", store.recovery_seconds);
}

void add_zone(const cluster::ZoneMetrics& zone, MetricFamilies& exposition) {
    exposition.family("zone_info", "Always 1.");
    exposition.series({{"name", zone.name}, {"number", std::to_string(zone.number)}}, 1);
    exposition.single("zone_lease_held", "0 while the zone stands still for want of its lease.",
                      zone.holds_lease ? 1 : 0);
    exposition.single("zone_broker_up", "1 while the broker carries the zone's letters.", zone.broker_is_up ? 1 : 0);
    exposition.by("zone", "zone_portal_open", "1 while travellers may set out for that zone.", zone.portals_open);
    exposition.by("zone", "zone_travellers_waiting", "Travellers for whom no receipt has come.", zone.waiting);
    exposition.by("zone", "zone_departures_total", "Travellers who have left, since the world began.", zone.departures);
    exposition.by("zone", "zone_arrivals_total", "Travellers who have come, since the world began.", zone.arrivals);
    exposition.by("zone", "zone_resends_total", "Travellers sent again for want of a receipt.", zone.resends);
    exposition.by("zone", "zone_refusals_total", "Entities kept here because that zone lacks a kind.", zone.refusals);
    exposition.by("zone", "zone_deferrals_total", "Times that a traveller could not come in.", zone.deferrals);
    exposition.single("zone_events_waiting", "Events that the stream does not have yet.", zone.events_waiting);
    exposition.single("zone_events_published_total", "Events published, since the world began.", zone.events_published);
    exposition.single("zone_events_dropped_total", "Events given up: too many waited, or too large.",
                      zone.events_dropped);
}

void add_process(const ShardOptions& options, std::chrono::system_clock::time_point started,
                 MetricFamilies& exposition) {
    const ProcessUsage usage = read_process_usage();
    exposition.by("version", "build_info", "Always 1.", {{HEARSAY_VERSION, 1}});
    exposition.single("start_time_seconds", "When the process started, in Unix time.",
                      static_cast<uint64_t>(std::chrono::system_clock::to_time_t(started)));
    exposition.single("threads", "Threads that the simulation uses.",
                      static_cast<uint64_t>(options.simulation.threads));
    exposition.family("cpu_seconds_total", "CPU time used by the process.");
    exposition.series({}, usage.cpu_seconds);
    exposition.single("resident_memory_bytes", "Memory used by the process.", usage.resident_bytes);
    exposition.single("connections_limit", "The value of --max-connections.", options.gateway.limits.connections);
}

}  // namespace

void Metrics::publish(MetricsSnapshot snapshot) {
    const std::scoped_lock lock(mutex_);
    snapshot_ = std::move(snapshot);
}

std::string Metrics::text(const net::TrafficStats& traffic, const ShardOptions& options, bool is_ready) const {
    std::unique_lock lock(mutex_);
    const MetricsSnapshot snapshot = snapshot_;
    lock.unlock();

    MetricFamilies exposition;
    exposition.families.push_back({"hearsay_tick_seconds",
                                   "Time taken by a tick, from its inputs to its updates.",
                                   prometheus::MetricType::Histogram,
                                   {tick_seconds_.Collect()}});
    exposition.single("ready", "1 while /readyz answers 200.", is_ready ? 1 : 0);
    add_process(options, started_, exposition);
    add_clock(snapshot, exposition);
    add_world(snapshot, exposition);
    if (snapshot.store) add_store(snapshot, options.store.folder, exposition);
    if (snapshot.zone) add_zone(*snapshot.zone, exposition);
    add_network(snapshot.counts, traffic, exposition);
    return prometheus::TextSerializer().Serialize(exposition.families);
}

}  // namespace hearsay::shard
