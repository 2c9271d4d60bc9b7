#pragma once

#include <optional>

#include "shard/monitoring/shard_metrics.hpp"
#include "shard/reload/reload_applier.hpp"
#include "shard/requests/mind_inspector.hpp"
#include "shard/requests/pause_control.hpp"
#include "shard/requests/pending_orders.hpp"
#include "shard/updates/notice_log.hpp"

namespace hearsay::shard {

/// RPC dispatch: checks a request's permission and routes it to its handler.
struct RequestDispatcher {
    LiveWorld& world;
    ResponseCache& responses;
    PendingOrders& orders;
    MindInspector& minds;
    PauseControl& pause_control;
    ReloadApplier& reloads;
    const NoticeLog& notices;
    const ShardMetrics& shard_metrics;

    void take(Session& session, const v1::Request& request) const;

    /// Applies the session's input for the tick that is about to run.
    void step_avatar(Session& session) const;

private:
    /// Admits a host's durable change. Returns nullopt for a refusal or a duplicate, which needs no further response.
    std::optional<PendingRequest> admit_change(const Session& session, const v1::Request& request) const;

    v1::Response execute(Session& session, const v1::Request& request, const PendingRequest& pending_request) const;
    v1::Response order_avatar(Session& session, const v1::Request& request,
                              const PendingRequest& pending_request) const;
    v1::Response change_world(const Session& session, const v1::Request& request,
                              const PendingRequest& pending_request) const;
    v1::Response subscribe(Session& session, uint64_t from) const;
    v1::Response status() const;
};

}  // namespace hearsay::shard
