#include "sim/state_hash.hpp"

#include <algorithm>

#include "core/fields/hash_fields.hpp"
#include "world/columns.hpp"

namespace hearsay {

std::vector<Slot> sorted_path_requests(const SimState& state) {
    std::vector<Slot> slots;
    for (const WorkerOutput& output : state.worker_outputs)
        slots.insert(slots.end(), output.path_requests.begin(), output.path_requests.end());
    std::ranges::sort(slots);
    return slots;
}

uint64_t entity_hash(const SimState& state, Slot slot) {
    if (state.world.scene.bodies[slot].id == invalid_entity) return 0;
    Hasher hasher;
    hash_slot(state.world, slot, hasher);
    if (const Mind* mind = state.mind_at(slot)) {
        hasher.add(state.think_at[slot]);
        hash_fields(hasher, *mind);
    }
    return hasher.value();
}

uint64_t whole_state_hash(const SimState& state) {
    std::vector<uint64_t> of_entities(state.world.scene.bodies.size());
    state.jobs.for_ranges(of_entities.size(), 64, [&](size_t first, size_t last, size_t /*worker*/) {
        for (auto slot = static_cast<Slot>(first); slot < last; ++slot) of_entities[slot] = entity_hash(state, slot);
    });
    Hasher hasher;
    // The still grid is derived, but its size decides when it is next sorted, and removed entries shape it.
    hasher.add(state.seed, state.options.path_budget, state.world.scene.still.size());
    for (const Vec2 position : state.world.scene.still.removed()) hasher.add(position.x, position.y);
    for (const Vec2 position : state.world.scene.far.removed()) hasher.add(position.x, position.y);
    const auto add = [&](const auto&... parts) { (hash_fields(hasher, parts), ...); };
    add(of_entities, state.world, state.common, state.common_removals, state.path_queue, sorted_path_requests(state),
        state.long_paths, state.transfer_state);
    return hasher.value();
}

}  // namespace hearsay
