#include "world/grid_update.hpp"

#include <algorithm>
#include <functional>

namespace hearsay {
namespace {

template <class Belongs>
void sort_into(SpatialGrid& grid, const World& world, std::vector<SpatialGrid::Entry>& scratch,
               const ParallelFor& parallel_for, Belongs belongs) {
    constexpr size_t slots_a_part = 4096;
    const size_t slots = world.entity_flags.size();
    if (scratch.size() < slots) scratch.resize(slots);
    SpatialGrid::Entry* const entries = scratch.data();
    std::vector<std::span<const SpatialGrid::Entry>> parts((slots + slots_a_part - 1) / slots_a_part);
    parallel_for(parts.size(), [&](size_t part) {
        const size_t first = part * slots_a_part;
        const size_t last = std::min(first + slots_a_part, slots);
        const EntityFlags* entity_flags = world.entity_flags.data();
        const Body* bodies = world.scene.bodies.data();
        SpatialGrid::Entry* next = entries + first;
        for (size_t slot = first; slot < last; ++slot)
            if (belongs(entity_flags[slot])) *next++ = {bodies[slot].position, static_cast<Slot>(slot)};
        parts[part] = {entries + first, next};
    });
    grid.rebuild(world.terrain->bounds(), parts, parallel_for);
}

void sort_moving(World& world, std::vector<SpatialGrid::Entry>& scratch, const ParallelFor& parallel_for) {
    sort_into(world.scene.moving, world, scratch, parallel_for,
              [](EntityFlags entity_flags) { return entity_flags.in_moving_grid; });
}

void sort_all(World& world, std::vector<SpatialGrid::Entry>& scratch, const ParallelFor& parallel_for) {
    for (Slot slot = 0; slot < world.entity_flags.size(); ++slot) {
        EntityFlags& entity_flags = world.entity_flags[slot];
        entity_flags.in_still_grid = entity_flags.is_static;
        entity_flags.in_moving_grid = !entity_flags.is_static && world.scene.bodies[slot].id != invalid_entity;
    }
    world.still_changes = 0;
    sort_into(world.scene.still, world, scratch, parallel_for,
              [](EntityFlags entity_flags) { return entity_flags.in_still_grid; });
    sort_moving(world, scratch, parallel_for);
}

}  // namespace

void carry_items(World& world) {
    for (const Slot slot : world.carried) {
        Body& item = world.scene.bodies[slot];
        const Body& holder = world.scene.bodies[item.holder];
        item.position = holder.position;
        item.velocity = holder.velocity;
    }
}

void update_grids(World& world, std::vector<SpatialGrid::Entry>& scratch, const ParallelFor& parallel_for) {
    // New static entities stay in the moving grid until there are enough to justify rebuilding the still one.
    if (world.still_changes > 32 + world.scene.still.size() / 16) {
        sort_all(world, scratch, parallel_for);
    } else {
        sort_moving(world, scratch, parallel_for);
    }
}

void rebuild_grids(World& world) {
    std::vector<SpatialGrid::Entry> scratch;
    sort_all(world, scratch, serial_for);
}

void free_vacated_slots(World& world) {
    for (const Slot slot : world.vacated_slots) {
        world.free_slots.push_back(slot);
        std::ranges::push_heap(world.free_slots, std::greater{});
    }
    world.vacated_slots.clear();
}

}  // namespace hearsay
