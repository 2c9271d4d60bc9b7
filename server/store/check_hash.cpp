#include "store/check_hash.hpp"

#include "sim/sim_state.hpp"

namespace hearsay::store {

uint64_t check_hash(const Simulation& simulation) {
    constexpr Slot sampled = 512;
    const SimState& state = simulation.state();
    const World& world = state.world;
    const auto slots = static_cast<Slot>(world.entity_flags.size());
    if (slots <= 2 * sampled) return simulation.state_hash();

    Hasher hasher;
    hasher.add(world.now(), world.last_id, world.scene.slots.size());
    const Slot stride = slots / sampled;
    for (Slot slot = RandomKey(0).with(world.now()).below(stride); slot < slots; slot += stride) {
        const Body& body = world.scene.bodies[slot];
        if (body.id == invalid_entity) continue;
        hasher.add(body.id, body.position, body.heading, body.action, body.target);
        for (const double stat : world.scene.stats(slot)) hasher.add(stat);
        if (const Mind* mind = state.mind_at(slot)) mind->hash_into(hasher, world.now(), state.rules());
    }
    return hasher.value();
}

}  // namespace hearsay::store
