#pragma once

#include <memory>

#include "shard/live_world.hpp"
#include "shard/monitoring/metrics_snapshot.hpp"
#include "shard/reload/reload_compiler.hpp"
#include "shard/requests/deferred_replies.hpp"

namespace hearsay::shard {

/// Hot reload, tick side: swaps in the ReloadCompiler's result, logs it and answers the requesters.
class ReloadApplier {
public:
    /// Keeps the references. `first_read` is what the running world was loaded from.
    ReloadApplier(LiveWorld& world, ResponseCache& responses, ShardCounts& counts, const ShardOptions& options,
                  FileContents first_read)
        : world_(world),
          counts_(counts),
          callers_(responses),
          compiler_(options, std::move(first_read), world.simulation()) {}

    void request() { compiler_.request(); }
    void request(const PendingRequest& pending_request) { callers_.add(pending_request, compiler_.request()); }

    /// Call between ticks. If new rules were applied, returns their map as clients get it.
    std::optional<net::EncodedMap> finish();

    /// Null before the first reload attempt.
    const v1::ReloadReport* last_report() const { return last_report_.get(); }

private:
    v1::ReloadReport swap_in(ReloadCompiler::Compiled& compiled);

    LiveWorld& world_;
    ShardCounts& counts_;
    DeferredReplies callers_;
    std::shared_ptr<const v1::ReloadReport> last_report_;
    ReloadCompiler compiler_;
};

}  // namespace hearsay::shard
