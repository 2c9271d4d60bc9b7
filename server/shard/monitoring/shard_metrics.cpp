#include "shard/monitoring/shard_metrics.hpp"

#include <spdlog/spdlog.h>

#include "hearsay/v1/status.pb.h"

namespace hearsay::shard {
namespace {

void describe_phases(const MetricsSnapshot& older, const MetricsSnapshot& newer, v1::Status& status) {
    const auto ticks = static_cast<double>(std::max<Tick>(newer.tick - older.tick, 1));
    std::map<std::string_view, double> before;
    for_each_phase(older, [&](std::string_view phase, double seconds) { before[phase] = seconds; });
    for_each_phase(newer, [&](std::string_view phase, double seconds) {
        v1::NamedValue& mean = *status.add_phases_ms();
        mean.set_name(std::string(phase));
        mean.set_value(static_cast<float>((seconds - before[phase]) * 1000 / ticks));
    });
}

void describe_problems(const SimCounters& counters, v1::Status& status) {
    for (const auto& [problem_key, seen] : counters.problems) {
        v1::Problem& problem = *status.add_problems();
        problem.set_name(std::string(problem_names[raw(problem_key.problem)]));
        problem.set_kind(problem_key.kind);
        problem.set_option(problem_key.option);
        problem.set_count(seen.count);
        problem.set_last_agent(seen.last_agent);
    }
}

}  // namespace

ShardMetrics::ShardMetrics(const LiveWorld& world, Metrics& metrics, int threads)
    : world_(world), metrics_(metrics), threads_(threads), older_(read()), newer_(older_) {
    metrics_.publish(newer_);
}

MetricsSnapshot ShardMetrics::read() const {
    return {world_.scene().tick,
            world_.simulation().counters(),
            world_.simulation().gauges(),
            counts_,
            world_.rules().tick_rate,
            world_.recorder() == nullptr ? std::nullopt : std::optional(world_.recorder()->metrics()),
            read_zone_ ? std::optional(read_zone_()) : std::nullopt};
}

void ShardMetrics::include_zone(std::function<cluster::ZoneMetrics()> read_zone) {
    read_zone_ = std::move(read_zone);
    metrics_.publish(read());
}

void ShardMetrics::note_tick(double seconds) {
    constexpr size_t ticks_kept = 200;
    metrics_.observe_tick(seconds);
    tick_ms_.push_back(static_cast<float>(seconds * 1000));
    if (tick_ms_.size() > ticks_kept) tick_ms_.pop_front();
}

void ShardMetrics::note_update() {
    if (++updates_since_snapshot_ < world_.rules().tick_rate) return;
    updates_since_snapshot_ = 0;
    ++snapshots_taken_;
    MetricsSnapshot snapshot = read();
    metrics_.publish(snapshot);
    for (const std::string& line : problem_log_.lines_due(snapshot.counters, snapshots_taken_))
        spdlog::warn("{}", line);
    warn_of_overload();
    if (snapshot.tick != newer_.tick) older_ = std::exchange(newer_, std::move(snapshot));
}

void ShardMetrics::warn_of_overload() {
    constexpr double snapshots_between_warnings = 10;
    if (counts_.ticks_skipped == skipped_at_warning_ || snapshots_taken_ < quiet_until_snapshot_) return;
    spdlog::warn("cannot keep up with {} ticks a second, so the world runs slow: {} more ticks given up",
                 world_.rules().tick_rate, counts_.ticks_skipped - skipped_at_warning_);
    skipped_at_warning_ = counts_.ticks_skipped;
    quiet_until_snapshot_ = snapshots_taken_ + snapshots_between_warnings;
}

void ShardMetrics::describe(v1::Status& status) const {
    const MetricsSnapshot now = read();
    status.set_tick(static_cast<uint64_t>(now.tick));
    status.set_hour(world_.rules().hour_at(now.tick));
    status.set_paused(counts_.paused);
    status.set_entities(now.gauges.entities);
    status.set_agents(now.gauges.agents);
    for (const auto& [kind, count] : now.gauges.population) {
        v1::Count& row = *status.add_population();
        row.set_name(kind);
        row.set_count(count);
    }
    status.set_connections(static_cast<uint32_t>(counts_.sessions));
    status.set_players(static_cast<uint32_t>(counts_.players));
    status.set_threads(static_cast<uint32_t>(threads_));
    status.mutable_tick_ms()->Add(tick_ms_.begin(), tick_ms_.end());
    status.set_ticks_skipped(counts_.ticks_skipped);
    describe_phases(older_, newer_, status);
    describe_problems(now.counters, status);
}

}  // namespace hearsay::shard
