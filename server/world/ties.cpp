#include "world/ties.hpp"

#include "world/lifecycle.hpp"

namespace hearsay {

void Ties::attach(EntityId id, EntityId bearer) {
    bearers[id] = bearer;
    borne.emplace(bearer, id);
}

void Ties::detach(EntityId id) {
    if (const auto tie = bearers.extract(id)) borne.erase({tie.mapped(), id});
}

void carry_attached(World& world) {
    Scene& scene = world.scene;
    // A bearer is older than what it bears, so in order of id a whole chain arrives in one pass.
    for (const auto& [id, bearer] : world.ties.bearers) {
        const Body& leader = scene.bodies[scene.slot_of(bearer)];
        const Slot slot = scene.slot_of(id);
        Body& body = scene.bodies[slot];
        if (world.rules->uses.each && body.position != leader.position) world.news.displaced.push_back(slot);
        body.position = leader.position;
        body.velocity = leader.velocity;
    }
}

void untie(World& world, EntityId id) {
    Ties& ties = world.ties;
    ties.owners.erase(id);
    ties.detach(id);
    // The whole tree is cut loose first, so that ending it does not recurse, however deep it is.
    std::vector<EntityId> loose;
    for (size_t next = 0; next <= loose.size(); ++next) {
        const EntityId bearer = next == 0 ? id : loose[next - 1];
        const size_t first = loose.size();
        for (auto tie = ties.borne.lower_bound({bearer, invalid_entity});
             tie != ties.borne.end() && tie->first == bearer; ++tie)
            loose.push_back(tie->second);
        for (size_t at = first; at < loose.size(); ++at) ties.detach(loose[at]);
    }
    for (const EntityId attached : loose)
        if (const Slot slot = world.scene.slot_of(attached); slot != no_slot)
            despawn(world, slot, DespawnEvent::Cause::removed);
}

}  // namespace hearsay
