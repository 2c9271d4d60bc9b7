#pragma once

#include <deque>
#include <functional>

#include "net/wire/wire_fwd.hpp"
#include "shard/live_world.hpp"
#include "shard/monitoring/metrics.hpp"
#include "shard/monitoring/problem_log.hpp"

namespace hearsay::shard {

/// Collects the shard's metrics for /metrics, the log and status requests.
class ShardMetrics {
public:
    ShardMetrics(const LiveWorld& world, Metrics& metrics, int threads);

    /// Adds zone metrics: `read_zone` is called for every later snapshot.
    void include_zone(std::function<cluster::ZoneMetrics()> read_zone);

    ShardCounts& counts() { return counts_; }

    void note_tick(double seconds);

    /// Call once per update. Takes a snapshot every `tick_rate` updates, which is once a second.
    void note_update();

    void describe(v1::Status& status) const;

private:
    MetricsSnapshot read() const;
    void warn_of_overload();

    const LiveWorld& world_;
    Metrics& metrics_;
    int threads_;
    ShardCounts counts_;
    std::function<cluster::ZoneMetrics()> read_zone_;
    std::deque<float> tick_ms_;
    MetricsSnapshot older_, newer_;  ///< A second apart.
    int updates_since_snapshot_ = 0;
    double snapshots_taken_ = 0;
    ProblemLog problem_log_;
    uint64_t skipped_at_warning_ = 0;
    double quiet_until_snapshot_ = 0;
};

}  // namespace hearsay::shard
