#include <algorithm>

#include "actions/drift.hpp"
#include "sim/detail/detail.hpp"
#include "sim/phases/phases.hpp"
#include "world/detail.hpp"
#include "world/grid_update.hpp"

namespace hearsay {
namespace {

/// An entity becomes far at this multiple of the distance at which it becomes near, so that it does not flicker.
constexpr float detail_hysteresis = 1.2F;

bool may_be_far(const SimState& state, Slot slot) {
    const World& world = state.world;
    const EntityFlags entity_flags = world.entity_flags[slot];
    if (entity_flags.is_far || entity_flags.controller != Controller::itself ||
        (entity_flags.is_static && !entity_flags.needs_update) || world.scene.far_states[slot].near_until > world.now())
        return false;
    const Body& body = world.scene.bodies[slot];
    const Kind& kind = world.kind_at(slot);
    if (kind.solid && !entity_flags.is_static) return false;  // Others must know just where it is.
    if (kind.is_always_near || kind.attached || body.holder != no_slot) return false;
    if (!entity_flags.needs_update && body.velocity != Vec2{}) return false;  // A prop that is sliding.
    return !state.avatars.any_near(body.position.flat(), state.rules().detail->near_m * detail_hysteresis);
}

void promote(SimState& state, Slot slot) {
    World& world = state.world;
    if (!world.entity_flags[slot].is_far) return;
    make_near(world, slot);
    if (!world.entity_flags[slot].thinks) return;
    const Body& body = world.scene.bodies[slot];
    state.think_at[slot] = std::min(state.think_at[slot],
                                    state.compiled().think_intervals[body.kind].next_think_tick(body.id, world.now()));
}

}  // namespace

void make_distant_entities_far(SimState& state) {
    World& world = state.world;
    const SlotSets& sets = world.sets;
    if (state.rules().detail) {
        sort_avatars(state);
        state.jobs.for_ranges(sets.block_count(), 128, [&](size_t first, size_t last, size_t /*worker*/) {
            for (size_t block = first; block < last; ++block) {
                const LaneMask near = (sets.in_moving_grid[block] | sets.updated[block]) & ~sets.sleepers[block];
                SlotSet::for_each_of(block, near, [&](Slot slot) {
                    if (may_be_far(state, slot)) make_far(world, slot);
                });
            }
        });
    }
    sort_far_grid(world, state.borrow_scratch()->grid_entries, state.jobs.as_parallel_for());
}

void review_detail(SimState& state) {
    if (!state.rules().detail) return;
    std::vector<Slot> promoted;
    state.gather(promoted, [](WorkerOutput& output) -> auto& { return output.detail.promoted; });
    std::ranges::sort(promoted);
    for (const Slot slot : promoted) promote(state, slot);
    if (state.world.now() % review_ticks(state.rules()) == 0) make_distant_entities_far(state);
}

void make_all_near(SimState& state) {
    if (!state.rules().detail) return;
    World& world = state.world;
    const SlotSets& sets = world.sets;
    state.jobs.for_ranges(sets.block_count(), 16, [&](size_t first, size_t last, size_t worker) {
        for (size_t block = first; block < last; ++block) {
            SlotSet::for_each_of(block, sets.sleepers[block] | sets.in_far_grid[block], [&](Slot slot) {
                catch_up_position(world, slot);
                catch_up_stats(world, state, slot, state.worker_outputs[worker].results.problem_reports);
                // The grid is emptied at one stroke below.
                EntityFlags& entity_flags = world.entity_flags[slot];
                entity_flags.in_moving_grid = !entity_flags.in_still_grid;
                entity_flags.in_far_grid = false;
                make_near(world, slot);
            });
        }
    });
    world.scene.far = {};
    update_grids(world, state.borrow_scratch()->grid_entries, state.jobs.as_parallel_for());
}

}  // namespace hearsay
