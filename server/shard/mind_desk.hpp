#pragma once

#include <string>
#include <vector>

#include "shard/answers.hpp"
#include "shard/live_world.hpp"

namespace hearsay::shard {

/// Answers spectators' questions about entities and their minds.
class MindDesk {
public:
    MindDesk(LiveWorld& world, Answers& answers) : world_(world), answers_(answers) {}

    v1::Response find(const v1::Request& request) const;
    v1::Response names(const v1::Request& request) const;
    v1::Response holders(const std::string& concept_name) const;

    /// Answered in `serve`, once the agent has thought.
    void why(const Ticket& ticket, const v1::Request& request);

    /// Nobody stops the stream.
    v1::Response watch_mind(Session& session, EntityId agent);

    /// Once a beat: answers what is ready, and sends the pictures that are due.
    void serve(Sessions& sessions, bool paused);

private:
    struct Question {
        Ticket ticket;
        EntityId agent = invalid_entity;
        std::string not_option;
        Ticks patience = 0;
    };

    v1::Response check_agent(EntityId id, const std::string& as_written) const;
    v1::Response explain(const Question& question) const;
    void send_picture(Session& session);

    LiveWorld& world_;
    Answers& answers_;
    std::vector<Question> questions_;
    Ticks until_pictures_ = 0;
};

}  // namespace hearsay::shard
