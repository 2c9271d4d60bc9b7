#pragma once

#include <deque>
#include <functional>

#include "net/wire/wire_fwd.hpp"
#include "shard/live_world.hpp"
#include "shard/monitoring/metrics.hpp"
#include "shard/monitoring/problem_log.hpp"

namespace hearsay::shard {

/// Keeps the shard's figures, and passes them to the metrics, the log and whoever asks for its status.
class ShardMetrics {
public:
    ShardMetrics(const LiveWorld& world, Metrics& metrics, int threads);

    /// `read_zone` is called for each of the later readings.
    void include_zone(std::function<cluster::ZoneMetrics()> read_zone);

    ShardCounts& counts() { return counts_; }

    void note_tick(double seconds);

    /// Takes new readings, when a second's beats have passed.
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
