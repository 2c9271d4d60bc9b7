#pragma once

#include "shard/requests/mind_inspector.hpp"
#include "shard/requests/pause_control.hpp"

namespace hearsay::shard {

/// Requests that inspect, pause or step a world without changing its state. The replay server handles them too.
struct ReadOnlyRequests {
    ResponseCache& responses;
    MindInspector& minds;
    PauseControl& pause_control;

    static bool include(const v1::Request& request);

    /// Requires `include(request)` and permission. The response may be deferred.
    void execute(Session& session, const v1::Request& request, const PendingRequest& pending_request) const;
};

}  // namespace hearsay::shard
