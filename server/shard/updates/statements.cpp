#include "shard/updates/statements.hpp"

#include <unordered_map>

#include "hearsay/v1/wire.pb.h"
#include "net/wire/command_wire.hpp"
#include "sim/api/entities.hpp"

namespace hearsay::shard {
namespace {

/// With the kind that is believed. An alias has no name.
void describe_believed(const LiveWorld& world, EntityRef who, v1::Who& out) {
    out.set_id(raw(who.id));
    if (who.kind != none<KindId>) out.set_kind(world.rules().kinds[who.kind].name);
    out.set_name(world.simulation().name_of(who.id));
}

void describe_claim(const LiveWorld& world, const Claim& claim, v1::Claim& out) {
    if (claim.concept_id != none<ConceptId>) out.set_concept_name(world.rules().concepts[claim.concept_id].name);
    if (claim.action != none<ActionId>) out.set_action(world.rules().actions[claim.action].name);
    if (claim.actor.id != invalid_entity) describe_believed(world, claim.actor, *out.mutable_actor());
    if (claim.target.id != invalid_entity) describe_believed(world, claim.target, *out.mutable_target());
    if (claim.informant.id != invalid_entity) describe_believed(world, claim.informant, *out.mutable_informant());
    net::to_wire(claim.position, *out.mutable_place());
    out.set_age_s(claim.age_s);
    out.set_strength(claim.strength);
}

void describe_statement(const LiveWorld& world, const Statement& statement, v1::Statement& out) {
    out.set_listener(raw(statement.listener));
    if (statement.teller.id != invalid_entity) describe_believed(world, statement.teller, *out.mutable_teller());
    if (statement.concept_id != none<ConceptId>) out.set_topic(world.rules().concepts[statement.concept_id].name);
    if (statement.label != none<LabelId>) out.set_topic(world.rules().labels[statement.label].name);
    for (const Claim& claim : statement.claims) describe_claim(world, claim, *out.add_claims());
}

}  // namespace

void send_statements(const LiveWorld& world, Sessions& sessions, NoticeLog& notices) {
    if (world.scene().statements.empty()) return;
    std::unordered_map<EntityId, Session*> by_avatar;
    for (auto& [id, session] : sessions) by_avatar.emplace(session.avatar, &session);
    for (const Statement& statement : world.scene().statements) {
        if (const auto session = by_avatar.find(statement.listener); session != by_avatar.end()) {
            v1::ServerMessage message;
            describe_statement(world, statement, *message.mutable_statement());
            session->second->send_queue.send(message);
        } else if (entity_info(world.simulation(), statement.listener).is_puppet) {
            v1::Notice notice;
            describe_statement(world, statement, *notice.mutable_statement());
            notices.add(std::move(notice), world.scene().tick);
        }
    }
}

}  // namespace hearsay::shard
