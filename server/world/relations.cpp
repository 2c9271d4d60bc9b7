#include "world/relations.hpp"

#include "world/lifecycle.hpp"

namespace hearsay {

void Relations::set_owner(EntityId id, EntityId owner) {
    owners[id] = owner;
    owned.emplace(owner, id);
}

void Relations::attach(EntityId id, EntityId bearer) {
    bearers[id] = bearer;
    attachments.emplace(bearer, id);
}

void Relations::detach(EntityId id) {
    if (const auto tie = bearers.extract(id)) attachments.erase({tie.mapped(), id});
}

void carry_attached(World& world) {
    Scene& scene = world.scene;
    // A bearer is older than its attachments, so one pass in order of id moves a whole chain.
    for (const auto& [id, bearer] : world.relations.bearers) {
        const Body leader = scene.body_now(scene.slot_of(bearer));
        const Slot slot = scene.slot_of(id);
        Body& body = scene.bodies[slot];
        if (world.rules->uses.each && body.position != leader.position) world.tick_events.displaced.push_back(slot);
        body.position = leader.position;
        body.velocity = leader.velocity;
    }
}

void drop_relations(World& world, EntityId id) {
    Relations& relations = world.relations;
    if (const auto tie = relations.owners.extract(id)) relations.owned.erase({tie.mapped(), id});
    relations.detach(id);
    // Detach the whole tree first, so that despawning it does not recurse, however deep it is.
    std::vector<EntityId> loose;
    for (size_t next = 0; next <= loose.size(); ++next) {
        const EntityId bearer = next == 0 ? id : loose[next - 1];
        const size_t first = loose.size();
        for (auto tie = relations.attachments.lower_bound({bearer, invalid_entity});
             tie != relations.attachments.end() && tie->first == bearer; ++tie)
            loose.push_back(tie->second);
        for (size_t at = first; at < loose.size(); ++at) relations.detach(loose[at]);
    }
    for (const EntityId attached : loose)
        if (const Slot slot = world.scene.slot_of(attached); slot != no_slot)
            despawn(world, slot, DespawnEvent::Cause::removed);
}

}  // namespace hearsay
