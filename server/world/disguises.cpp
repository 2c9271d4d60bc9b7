#include "world/disguises.hpp"

#include <algorithm>
#include <utility>

namespace hearsay {

void wear_alias(World& world, Slot slot, EntityRef alias) {
    Scene& scene = world.scene;
    scene.slots.erase_alias(std::exchange(scene.disguises[slot].alias, alias).id);
    if (alias.id != invalid_entity) scene.slots.add_alias(alias.id, slot);
    scene.apparent_kinds[slot] = alias.kind == none<KindId> ? scene.bodies[slot].kind : alias.kind;
    world.sets.disguisers.set(slot, alias.id != invalid_entity || !world.kind_at(slot).appears_as.empty());
}

Slot slot_on_this_tick(const World& world, EntityId id) {
    if (const Slot slot = world.scene.slot_of(id); slot != no_slot || id == invalid_entity) return slot;
    const std::vector<DespawnEvent>& despawns = world.scene.despawns;
    const auto ended = std::find_if(despawns.rbegin(), despawns.rend(), [&](const auto& it) { return it.id == id; });
    return ended == despawns.rend() ? no_slot : ended->slot;
}

EntityRef alias_of(const World& world, EntityId id) {
    const Slot slot = slot_on_this_tick(world, id);
    return slot == no_slot ? EntityRef{} : world.scene.disguises[slot].alias;
}

EntityRef apparent_owner(const World& world, Slot slot) {
    const EntityRef alias = world.scene.disguises[slot].owner_alias;
    return alias.id != invalid_entity ? alias : world.ref_of(world.relations.owner_of(world.scene.bodies[slot].id));
}

}  // namespace hearsay
