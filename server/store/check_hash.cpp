#include "store/check_hash.hpp"

#include "core/math/hasher.hpp"
#include "sim/state_hash.hpp"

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
    for (Slot slot = RandomKey(0).with(world.now()).below(stride); slot < slots; slot += stride)
        hasher.add(entity_hash(state, slot));
    return hasher.value();
}

}  // namespace hearsay::store
