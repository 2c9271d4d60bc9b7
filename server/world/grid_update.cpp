#include "world/grid_update.hpp"

#include <algorithm>
#include <functional>

namespace hearsay {
namespace {

constexpr size_t blocks_a_part = 64;

/// Calls `work(first, last)` in parallel, for ranges that cover the blocks of slots.
template <class Work>
void for_each_part(const World& world, const ParallelFor& parallel_for, Work work) {
    const size_t blocks = world.sets.block_count();
    parallel_for((blocks + blocks_a_part - 1) / blocks_a_part,
                 [&](size_t part) { work(part * blocks_a_part, std::min((part + 1) * blocks_a_part, blocks)); });
}

template <class PositionOf>
void sort_into(SpatialGrid& grid, const World& world, const SlotSet& members, std::vector<SpatialGrid::Entry>& scratch,
               const ParallelFor& parallel_for, PositionOf position_of) {
    const size_t blocks = members.block_count();
    if (scratch.size() < blocks * lane_count) scratch.resize(blocks * lane_count);
    std::vector<std::span<const SpatialGrid::Entry>> parts((blocks + blocks_a_part - 1) / blocks_a_part);
    for_each_part(world, parallel_for, [&](size_t first, size_t last) {
        SpatialGrid::Entry* const start = &scratch[SlotSet::first_of(first)];
        SpatialGrid::Entry* next = start;
        members.for_each(first, last, [&](Slot slot) { *next++ = {position_of(slot), slot}; });
        parts[first / blocks_a_part] = {start, next};
    });
    std::erase_if(parts, [](std::span<const SpatialGrid::Entry> part) { return part.empty(); });
    grid.rebuild(world.terrain->bounds(), parts, parallel_for);
}

void sort_bodies(SpatialGrid& grid, const World& world, const SlotSet& members,
                 std::vector<SpatialGrid::Entry>& scratch, const ParallelFor& parallel_for) {
    sort_into(grid, world, members, scratch, parallel_for,
              [bodies = world.scene.bodies.data()](Slot slot) { return bodies[slot].position.flat(); });
}

void sort_still(World& world, std::vector<SpatialGrid::Entry>& scratch, const ParallelFor& parallel_for) {
    SlotSets& sets = world.sets;
    for_each_part(world, parallel_for, [&](size_t first, size_t last) {
        for (size_t block = first; block < last; ++block) {
            SlotSet::for_each_of(block, sets.in_moving_grid[block] | sets.in_still_grid[block], [&](Slot slot) {
                EntityFlags& entity_flags = world.entity_flags[slot];
                if (entity_flags.in_still_grid == entity_flags.is_static) return;
                entity_flags.in_still_grid = entity_flags.is_static;
                entity_flags.in_moving_grid = !entity_flags.is_static;
                world.index_flags(slot);
            });
        }
    });
    world.still_changes = 0;
    world.broad_phase.are_still_solids_stale = true;
    sort_bodies(world.scene.still, world, sets.in_still_grid, scratch, parallel_for);
}

}  // namespace

void carry_items(World& world) {
    for (const Slot slot : world.carried) {
        Body& item = world.scene.bodies[slot];
        item.position = world.scene.position_of(item.holder);
        item.velocity = world.scene.bodies[item.holder].velocity;
    }
}

void update_grids(World& world, std::vector<SpatialGrid::Entry>& scratch, const ParallelFor& parallel_for) {
    // New static entities stay in the moving grid until there are enough to justify rebuilding the still one.
    if (world.still_changes > 32 + world.scene.still.size() / 16) sort_still(world, scratch, parallel_for);
    sort_bodies(world.scene.moving, world, world.sets.in_moving_grid, scratch, parallel_for);
}

void sort_far_grid(World& world, std::vector<SpatialGrid::Entry>& scratch, const ParallelFor& parallel_for) {
    SlotSets& sets = world.sets;
    for_each_part(world, parallel_for, [&](size_t first, size_t last) {
        for (size_t block = first; block < last; ++block) {
            const LaneMask strayed = sets.strayed[block] & sets.in_far_grid[block];
            sets.strayed[block] = strayed & sets.updated[block];
            SlotSet::for_each_of(block, strayed, [&](Slot slot) {
                world.listed_at[slot] = world.scene.position_of(slot).flat();
                if (world.scene.bodies[slot].velocity != Vec2{}) sets.strayed.set(slot, true);
            });
        }
    });
    sort_into(world.scene.far, world, sets.in_far_grid, scratch, parallel_for,
              [listed_at = world.listed_at.data()](Slot slot) { return listed_at[slot]; });
}

void rebuild_grids(World& world) {
    std::vector<SpatialGrid::Entry> scratch;
    sort_still(world, scratch, serial_for);
    sort_bodies(world.scene.moving, world, world.sets.in_moving_grid, scratch, serial_for);
}

void free_vacated_slots(World& world) {
    for (const Slot slot : world.vacated_slots) {
        world.free_slots.push_back(slot);
        std::ranges::push_heap(world.free_slots, std::greater{});
    }
    world.vacated_slots.clear();
}

}  // namespace hearsay
