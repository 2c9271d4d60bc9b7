#pragma once

#include <string>
#include <vector>

#include "shard/live_world.hpp"
#include "shard/requests/response_cache.hpp"

namespace hearsay::shard {

/// AI debugging requests: entity lookup, "why" explanations and the debug view stream of a watched mind.
class MindInspector {
public:
    MindInspector(LiveWorld& world, ResponseCache& responses) : world_(world), responses_(responses) {}

    v1::Response find(const v1::Request& request) const;
    v1::Response names(const v1::Request& request) const;
    v1::Response holders(const std::string& concept_name) const;

    /// Answered in `serve`, once the agent has thought.
    void why(const PendingRequest& pending_request, const v1::Request& request);

    /// `invalid_entity` stops the stream.
    v1::Response watch_mind(Session& session, EntityId agent);

    /// Call once per update. Answers the questions that are ready and sends the debug views that are due.
    void serve(Sessions& sessions, bool paused);

private:
    struct Question {
        PendingRequest pending_request;
        EntityId agent = invalid_entity;
        std::string not_option;
        Ticks patience = 0;
    };

    v1::Response check_agent(EntityId id, const std::string& as_written) const;
    v1::Response explain(const Question& question) const;
    void send_debug_view(Session& session);

    LiveWorld& world_;
    ResponseCache& responses_;
    std::vector<Question> questions_;
    Ticks until_debug_views_ = 0;
};

}  // namespace hearsay::shard
