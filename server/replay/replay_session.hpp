#pragma once

#include "replay/replay_cursor.hpp"
#include "shard/monitoring/http_endpoints.hpp"
#include "shard/monitoring/shard_metrics.hpp"
#include "shard/requests/read_only_requests.hpp"
#include "shard/updates/broadcaster.hpp"

namespace hearsay::replay {

/// A replay cursor and the shard components that serve it. Seeking backwards needs a new one.
struct ReplaySession {
    ReplaySession(const History& history, Tick tick, const shard::ShardOptions& options,
                  shard::HttpEndpoints& endpoints, shard::ResponseCache& responses)
        : cursor(history, tick),

          shard_metrics(world, endpoints.metrics(), options.simulation.threads),
          minds(world, responses),
          pause_control(world, responses, shard_metrics.counts()),
          calls{responses, minds, pause_control},
          broadcaster(world, options, shard_metrics.counts()) {}

    ReplayCursor cursor;
    shard::LiveWorld world{cursor.simulation()};
    shard::ShardMetrics shard_metrics;
    shard::MindInspector minds;
    shard::PauseControl pause_control;
    shard::ReadOnlyRequests calls;
    shard::Broadcaster broadcaster;
    std::shared_ptr<const Rulebook> rules_shown;  ///< Null when clients need a new welcome and a full update.
};

}  // namespace hearsay::replay
