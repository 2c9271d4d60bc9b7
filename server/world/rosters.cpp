#include "world/rosters.hpp"

namespace hearsay {
namespace {

/// The first whole interval after its birth that is not yet past.
Tick next_pulse(const World& world, Slot slot) {
    const Tick every = world.kind_at(slot).every;
    const Tick age = world.now() - world.spawned_at[slot];
    return world.spawned_at[slot] + std::max<Tick>((age + every - 1) / every, 1) * every;
}

}  // namespace

void add_to_rosters(World& world, Slot slot) {
    const Kind& kind = world.kind_at(slot);
    if (kind.every != forever) world.pulses.emplace(next_pulse(world, slot), world.scene.bodies[slot].id);
    if (!kind.blocks.empty()) world.barriers.blockers.insert(slot);
}

void take_off_rosters(World& world, Slot slot) {
    const Kind& kind = world.kind_at(slot);
    if (!kind.blocks.empty()) world.barriers.blockers.erase(slot);
    if (kind.every == forever) return;
    // It may have had this tick's turn already.
    for (const Tick due : {next_pulse(world, slot), world.now() + kind.every})
        world.pulses.erase({due, world.scene.bodies[slot].id});
}

}  // namespace hearsay
