#include "shard/requests/mind_inspector.hpp"

#include <array>
#include <variant>

#include "core/text/user_text.hpp"
#include "hearsay/v1/wire.pb.h"
#include "net/wire/command_wire.hpp"
#include "net/wire/mind_wire.hpp"
#include "shard/requests/not_found_hints.hpp"
#include "space/mesh/outlines.hpp"

namespace hearsay::shard {
namespace {

constexpr double longest_wait_for_think_s = 2;
constexpr int debug_views_per_second = 5;

static_assert(raw(Lookup::id) == v1::LOOKUP_ID && raw(Lookup::spawn) == v1::LOOKUP_SPAWN &&
              raw(Lookup::player) == v1::LOOKUP_PLAYER);

EntityQuery query_for(EntityId id) { return {std::to_string(raw(id)), Lookup::id}; }

v1::Response no_such_entity(const EntityQuery& query, const Simulation& simulation) {
    constexpr std::array sought = {"id or name", "id", "spawn name", "player's name"};
    return refusal(v1::REFUSAL_NO_SUCH_ENTITY, std::string("no living entity has the ") + sought.at(raw(query.by)) +
                                                   " '" + printable(query.text) + "'" +
                                                   not_found_hint(query, simulation));
}

/// Resolves the entity of a Find or Why request to a living entity, or returns the refusal.
std::variant<EntityId, v1::Response> look_up(const std::string& text, v1::Lookup by, const Simulation& simulation) {
    if (!v1::Lookup_IsValid(by)) return refusal(v1::REFUSAL_INVALID, "`by` must be ID, SPAWN, PLAYER or left out");
    const EntityQuery query{text, static_cast<Lookup>(by)};
    try {
        if (const EntityId id = living_entity_named(query, simulation); id != invalid_entity) return id;
    } catch (const AmbiguousQuery& error) {
        return refusal(v1::REFUSAL_AMBIGUOUS, error.what());
    }
    return no_such_entity(query, simulation);
}

}  // namespace

v1::Response MindInspector::find(const v1::Request& request) const {
    const auto meant = look_up(request.find().entity(), request.find().by(), world_.simulation());
    if (const auto* const refused = std::get_if<v1::Response>(&meant)) return *refused;
    const Body* const body = world_.body(std::get<EntityId>(meant));
    v1::Response response;
    v1::Found& found = *response.mutable_found();
    net::to_wire(world_.who(body->id), *found.mutable_who());
    net::to_wire(world_.position_of(body->id), *found.mutable_place());
    write_stats(world_, body->id, found);
    return response;
}

v1::Response MindInspector::names(const v1::Request& request) const {
    v1::Response response;
    v1::Names& names = *response.mutable_names();
    for (const uint64_t id : request.get_names().entities())
        net::to_wire(world_.who(EntityId{id}), *names.add_entities());
    return response;
}

v1::Response MindInspector::holders(const std::string& concept_name) const {
    const ConceptId id = world_.rules().concepts.find(concept_name);
    if (id == none<ConceptId>) {
        std::vector<std::string> known;
        for (const Concept& each : world_.rules().concepts) known.push_back(each.name);
        return refusal(v1::REFUSAL_NO_SUCH_NAME,
                       "no concept is named '" + printable(concept_name) + "'" + suggestion(concept_name, known));
    }
    v1::Response response;
    v1::Holders& holders = *response.mutable_holders();
    for (const why::Holder& holder : world_.simulation().holders(id)) net::to_wire(holder, *holders.add_holders());
    return response;
}

v1::Response MindInspector::check_agent(EntityId id, const std::string& as_written) const {
    if (world_.body(id) == nullptr) return no_such_entity(query_for(id), world_.simulation());
    if (world_.simulation().explain(id)) return {};
    return refusal(v1::REFUSAL_INVALID, has_no_mind(as_written, id, world_.simulation()));
}

void MindInspector::why(const PendingRequest& pending_request, const v1::Request& request) {
    const v1::Why& call = request.why();
    const auto meant = look_up(call.entity(), call.by(), world_.simulation());
    if (const auto* const refused = std::get_if<v1::Response>(&meant))
        return responses_.answer(pending_request, *refused);
    const EntityId agent = std::get<EntityId>(meant);
    if (const v1::Response check = check_agent(agent, call.entity()); check.refusal() != v1::REFUSAL_UNSPECIFIED)
        return responses_.answer(pending_request, check);
    world_.watch(agent);
    questions_.push_back({pending_request, agent, call.not_option(), world_.rules().ticks(longest_wait_for_think_s)});
}

v1::Response MindInspector::explain(const Question& question) const {
    const std::optional<why::Explanation> explanation = world_.simulation().explain(question.agent);
    if (!explanation) return no_such_entity(query_for(question.agent), world_.simulation());
    v1::Response response;
    try {
        net::to_wire(*explanation, question.not_option, *response.mutable_because());
    } catch (const InputError& error) {
        return refusal(v1::REFUSAL_NO_SUCH_NAME, error.diagnostics().front().message);
    }
    return response;
}

v1::Response MindInspector::watch_mind(Session& session, EntityId agent) {
    if (agent != invalid_entity) {
        v1::Response check = check_agent(agent, std::to_string(raw(agent)));
        if (check.refusal() != v1::REFUSAL_UNSPECIFIED) return check;
        world_.watch(agent);
    }
    if (session.watched_mind != invalid_entity) world_.unwatch(session.watched_mind);
    session.watched_mind = agent;
    return {};
}

void MindInspector::serve(Sessions& sessions, bool paused) {
    for (Question& question : questions_) {
        const bool is_worth_waiting = !paused && world_.body(question.agent) != nullptr;
        question.patience =
            is_worth_waiting && !world_.simulation().has_trace(question.agent) ? question.patience - 1 : 0;
        if (question.patience > 0) continue;
        responses_.answer(question.pending_request, explain(question));
        world_.unwatch(question.agent);
    }
    std::erase_if(questions_, [](const Question& question) { return question.patience <= 0; });

    if (--until_debug_views_ > 0) return;
    until_debug_views_ = world_.rules().tick_rate / debug_views_per_second;
    for (auto& [id, session] : sessions)
        if (session.watched_mind != invalid_entity && !session.send_queue.is_crowded()) send_debug_view(session);
}

void MindInspector::send_debug_view(Session& session) {
    const EntityId agent = session.watched_mind;
    v1::ServerMessage message;
    v1::MindPicture& out = *message.mutable_mind();
    out.set_agent(raw(agent));
    out.set_tick(static_cast<uint64_t>(world_.scene().tick));
    if (const std::optional<why::MindPicture> picture = world_.simulation().debug_view(agent)) {
        const Body& body = *world_.body(agent);
        net::to_wire(*picture, out);
        net::to_wire(world_.position_of(agent), *out.mutable_place());
        out.set_heading_degrees(exact::heading_degrees(body.heading));
        if (const MeshTerrain* const mesh = world_.simulation().terrain().mesh()) {
            constexpr int directions = 720;
            for (const float metres : wall_distances(*mesh, world_.position_of(agent), out.sight_range_m(), directions))
                out.add_wall_distances_m(metres);
        }
        write_stats(world_, agent, out);
    } else {
        out.set_gone(true);
        watch_mind(session, invalid_entity);
    }
    session.send_queue.send(message);
}

}  // namespace hearsay::shard
