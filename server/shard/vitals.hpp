#pragma once

#include <deque>
#include <functional>

#include "net/wire/wire_fwd.hpp"
#include "shard/live_world.hpp"
#include "shard/metrics.hpp"
#include "shard/problem_log.hpp"

namespace hearsay::shard {

/// Keeps the shard's figures, and passes them to the metrics, the log and whoever asks for its status.
class Vitals {
public:
    Vitals(const LiveWorld& world, Metrics& metrics, int threads);

    /// `read_zone` is called for each of the later readings.
    void include_zone(std::function<cluster::ZoneMetrics()> read_zone);

    ShardCounts& counts() { return counts_; }

    void note_tick(double seconds);

    /// Takes new readings, when a second's beats have passed.
    void note_beat();

    void describe(v1::Status& status) const;

private:
    Readings read() const;
    void warn_of_overload();

    const LiveWorld& world_;
    Metrics& metrics_;
    int threads_;
    ShardCounts counts_;
    std::function<cluster::ZoneMetrics()> read_zone_;
    std::deque<float> tick_ms_;
    Readings older_, newer_;  ///< A second apart.
    int beats_since_reading_ = 0;
    double readings_taken_ = 0;
    ProblemLog problem_log_;
    uint64_t skipped_at_warning_ = 0;
    double quiet_until_reading_ = 0;
};

}  // namespace hearsay::shard
