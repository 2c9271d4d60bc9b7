#pragma once

#include <prometheus/histogram.h>
#include <chrono>
#include <mutex>
#include <string>

#include "net/transport/gateway.hpp"
#include "shard/monitoring/metrics_snapshot.hpp"
#include "shard/shard_options.hpp"

namespace hearsay::shard {

/// Prometheus exporter: the tick thread publishes snapshots, and the network thread formats them for /metrics.
class Metrics {
public:
    void observe_tick(double seconds) { tick_seconds_.Observe(seconds); }
    void publish(MetricsSnapshot snapshot);

    /// In Prometheus's text format.
    std::string text(const net::TrafficStats& traffic, const ShardOptions& options, bool is_ready) const;

private:
    prometheus::Histogram tick_seconds_{{0.001, 0.0025, 0.005, 0.01, 0.02, 0.03, 0.04, 0.05, 0.075, 0.1, 0.25, 1}};
    std::chrono::system_clock::time_point started_ = std::chrono::system_clock::now();
    mutable std::mutex mutex_;
    MetricsSnapshot snapshot_;
};

}  // namespace hearsay::shard
