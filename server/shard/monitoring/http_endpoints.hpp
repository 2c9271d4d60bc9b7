#pragma once

#include <atomic>
#include <string_view>

#include "shard/monitoring/metrics.hpp"
#include "shard/shard_options.hpp"

namespace hearsay::shard {

/// The HTTP endpoints: health checks (/healthz, /readyz), /metrics and the viewer's files.
/// The tick thread reports its state here, and the network thread calls `respond`.
class HttpEndpoints {
public:
    static constexpr double stalled_after_s = 10;

    enum class Stage : uint8_t { loading, serving, draining };

    /// Keeps the reference.
    explicit HttpEndpoints(const ShardOptions& options) : options_(options) {}

    void enter(Stage stage);
    void note_update() { last_update_ = options_.gateway.now(); }
    void note_saving(bool is_healthy) { can_save_ = is_healthy; }
    void note_lease(bool is_held) { has_lease_ = is_held; }
    Metrics& metrics() { return metrics_; }

    net::HttpResponse respond(std::string_view path, const net::TrafficStats& traffic) const;

private:
    net::HttpResponse health_response(std::string_view path) const;
    net::HttpResponse viewer_response(std::string_view path) const;

    const ShardOptions& options_;
    Metrics metrics_;
    std::atomic<Stage> stage_ = Stage::loading;
    std::atomic<bool> can_save_ = true, has_lease_ = true;
    std::atomic<net::Instant> last_update_;
};

}  // namespace hearsay::shard
