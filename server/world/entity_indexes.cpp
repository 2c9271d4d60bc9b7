#include "world/entity_indexes.hpp"

namespace hearsay {
namespace {

/// The first whole number of intervals after its spawn that is not yet past.
Tick next_periodic_effect(const World& world, Slot slot) {
    const Tick every = world.kind_at(slot).every;
    const Tick start = world.spawned_at[slot] + world.every_delays[slot];
    return start + std::max<Tick>((world.now() - start + every - 1) / every, 1) * every;
}

}  // namespace

void add_to_indexes(World& world, Slot slot) {
    const Kind& kind = world.kind_at(slot);
    if (kind.every != forever)
        world.periodic_effects.emplace(next_periodic_effect(world, slot), world.scene.bodies[slot].id);
    world.sets.blockers.set(slot, !kind.blocks.empty());
    world.sets.known_at_start.set(slot, kind.known == Known::at_start);
    if (world.rules->uses.each) world.slots_by_kind.insert(world.scene.bodies[slot].kind, slot);
}

void remove_from_indexes(World& world, Slot slot) {
    const Kind& kind = world.kind_at(slot);
    world.sets.blockers.set(slot, false);
    world.sets.known_at_start.set(slot, false);
    if (world.rules->uses.each) world.slots_by_kind.erase(world.scene.bodies[slot].kind, slot);
    if (kind.every == forever) return;
    // It may have fired on this tick already.
    for (const Tick due : {next_periodic_effect(world, slot), world.now() + kind.every})
        world.periodic_effects.erase({due, world.scene.bodies[slot].id});
}

}  // namespace hearsay
