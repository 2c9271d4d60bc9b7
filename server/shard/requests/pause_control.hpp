#pragma once

#include "shard/live_world.hpp"
#include "shard/monitoring/metrics_snapshot.hpp"
#include "shard/requests/deferred_replies.hpp"

namespace hearsay::shard {

/// Pausing and single-stepping the world at a host's request.
class PauseControl {
public:
    PauseControl(const LiveWorld& world, ResponseCache& responses, ShardCounts& counts);

    /// Pausing and resuming both cancel pending steps.
    void pause(bool paused);
    void step(const PendingRequest& pending_request, uint32_t ticks);
    bool should_tick() const { return (!counts_.paused || !steps_.is_empty()) && !counts_.waiting_for_disk; }
    void note_tick();

private:
    void set_paused(bool paused);

    const LiveWorld& world_;
    ShardCounts& counts_;
    DeferredReplies steps_;
};

}  // namespace hearsay::shard
