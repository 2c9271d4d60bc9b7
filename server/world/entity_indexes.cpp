#include "world/entity_indexes.hpp"

#include <algorithm>

namespace hearsay {
namespace {

/// The first whole number of intervals after its spawn that is not yet past.
Tick next_periodic_effect(const World& world, Slot slot) {
    const Tick every = world.kind_at(slot).every;
    const Tick start = world.spawned_at[slot] + world.every_delays[slot];
    return start + std::max<Tick>((world.now() - start + every - 1) / every, 1) * every;
}

/// The timers of the entities whose kind has that time. A set is built much faster from a sorted list.
template <class Due>
std::set<std::pair<Tick, EntityId>> timers_of(const World& world, Ticks Kind::* time, Due due) {
    std::vector<std::pair<Tick, EntityId>> timers;
    for (Slot slot = 0; slot < world.scene.bodies.size(); ++slot)
        if (const EntityId id = world.scene.bodies[slot].id;
            id != invalid_entity && world.kind_at(slot).*time != forever)
            timers.emplace_back(due(slot), id);
    std::ranges::sort(timers, [](const auto& a, const auto& b) {
        return a.first != b.first ? a.first < b.first : a.second < b.second;
    });
    return {timers.begin(), timers.end()};
}

}  // namespace

void rebuild_periodic_effects(World& world) {
    world.periodic_effects =
        timers_of(world, &Kind::every, [&](Slot slot) { return next_periodic_effect(world, slot); });
}

void rebuild_expiries(World& world) {
    world.expiries = timers_of(world, &Kind::lifetime,
                               [&](Slot slot) { return world.spawned_at[slot] + world.kind_at(slot).lifetime; });
}

void add_to_indexes(World& world, Slot slot) {
    if (world.kind_at(slot).every != forever)
        world.periodic_effects.emplace(next_periodic_effect(world, slot), world.scene.bodies[slot].id);
    add_to_kind_indexes(world, slot);
}

void add_to_kind_indexes(World& world, Slot slot) {
    const Kind& kind = world.kind_at(slot);
    world.sets.blockers.set(slot, !kind.blocks.empty());
    world.sets.solids.set(slot, kind.solid);
    if (kind.solid && world.entity_flags[slot].in_still_grid) world.broad_phase.are_still_solids_stale = true;
    world.sets.known_at_start.set(slot, kind.known == Known::at_start);
    world.sets.disguisers.set(slot, !kind.appears_as.empty() || world.scene.disguises[slot].alias.id != invalid_entity);
    world.sets.touchers.set(slot, kind.flies_or_touches());
    if (world.rules->uses.each) world.slots_by_kind.insert(world.scene.bodies[slot].kind, slot);
}

void remove_from_indexes(World& world, Slot slot) {
    const Kind& kind = world.kind_at(slot);
    world.sets.blockers.set(slot, false);
    world.sets.solids.set(slot, false);
    world.sets.known_at_start.set(slot, false);
    world.sets.disguisers.set(slot, false);
    world.sets.touchers.set(slot, false);
    if (world.rules->uses.each) world.slots_by_kind.erase(world.scene.bodies[slot].kind, slot);
    if (kind.every == forever) return;
    // It may have fired on this tick already.
    for (const Tick due : {next_periodic_effect(world, slot), world.now() + kind.every})
        world.periodic_effects.erase({due, world.scene.bodies[slot].id});
}

}  // namespace hearsay
