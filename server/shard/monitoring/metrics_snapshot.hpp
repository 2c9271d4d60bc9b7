#pragma once

#include <cstdint>
#include <optional>

#include "cluster/zone_metrics.hpp"
#include "core/ids.hpp"
#include "model/counters.hpp"
#include "store/recorder.hpp"

namespace hearsay::shard {

/// The shard's own counters. Totals since startup unless noted.
struct ShardCounts {
    uint64_t ticks_late = 0, ticks_skipped = 0;
    uint64_t reloads = 0, reloads_refused = 0;
    uint64_t full_updates = 0;
    double input_seconds = 0, encode_seconds = 0;
    uint64_t sessions = 0, players = 0, clients_behind = 0;  ///< Current values.
    bool paused = false;
    bool waiting_for_disk = false;
};

/// All metrics at one tick.
struct MetricsSnapshot {
    Tick tick = 0;
    SimCounters counters;
    SimGauges gauges;
    ShardCounts counts;
    int tick_rate = 0;
    std::optional<store::StoreMetrics> store;
    std::optional<cluster::ZoneMetrics> zone;
};

/// Calls `visit(name, seconds)` for each phase of a served tick, in order.
template <class Visit>
void for_each_phase(const MetricsSnapshot& snapshot, Visit&& visit) {
    visit("inputs", snapshot.counts.input_seconds);
    for (size_t phase = 0; phase < phase_names.size(); ++phase)
        visit(phase_names[phase], snapshot.counters.phase_seconds[phase]);
    visit("encode", snapshot.counts.encode_seconds);
}

}  // namespace hearsay::shard
