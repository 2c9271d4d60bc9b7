#pragma once

#include "shard/requests/mind_inspector.hpp"
#include "shard/requests/pause_control.hpp"

namespace hearsay::shard {

/// The calls that look at a world or hold its clock, and change nothing in it. A replay takes them too.
struct ReadOnlyRequests {
    ResponseCache& responses;
    MindInspector& minds;
    PauseControl& pause_control;

    static bool include(const v1::Request& request);

    /// For one of those, which the session may make. It is answered now or later.
    void execute(Session& session, const v1::Request& request, const PendingRequest& pending_request) const;
};

}  // namespace hearsay::shard
