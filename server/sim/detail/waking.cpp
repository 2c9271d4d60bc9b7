#include <algorithm>
#include <cstring>

#include "actions/concealment.hpp"
#include "actions/drift.hpp"
#include "model/terrain_queries.hpp"
#include "sim/detail/detail.hpp"
#include "sim/phases/appearance.hpp"
#include "sim/phases/steering.hpp"
#include "sim/phases/tactics.hpp"
#include "sim/scheduling/update_prefetcher.hpp"
#include "world/detail.hpp"

namespace hearsay {
namespace {

/// Static entities are outside the far grid, and are looked for only on the ticks of reviews.
void wake_around_avatars(SimState& state) {
    World& world = state.world;
    const Ticks review = review_ticks(state.rules());
    const float near_m = state.rules().detail->near_m;
    std::vector<Vec2> centres;
    world.sets.controlled.for_each([&](Slot slot) { centres.push_back(world.scene.bodies[slot].position.flat()); });
    state.jobs.for_ranges(centres.size(), 16, [&](size_t first, size_t last, size_t worker) {
        const auto note = [&](Slot slot, auto /*position*/) {
            if (world.entity_flags[slot].is_far) state.worker_outputs[worker].detail.approached.push_back(slot);
        };
        for (const Vec2 centre : std::span(centres).subspan(first, last - first)) {
            for_each_far_within(world, centre, near_m, note);
            if (world.now() % review != 0) continue;
            world.scene.still.for_each_near(centre, near_m, note);
            world.scene.moving.for_each_near(centre, near_m, note);
        }
    });
    std::vector<Slot> approached;
    state.gather(approached, [](WorkerOutput& output) -> auto& { return output.detail.approached; });
    std::ranges::sort(approached);
    for (const Slot slot : approached) {
        // A passive entity would leave the far grid at once, and be in no grid until the publish phase.
        if (world.entity_flags[slot].needs_update) {
            keep_near_until(world, slot, world.now() + 1);
        } else {
            state.worker_outputs[0].detail.promoted.push_back(slot);
        }
    }
}

/// The lanes of a block whose byte of the timing wheel is this tick's.
LaneMask due_lanes(const uint8_t* wake_ticks, Tick now) {
    constexpr uint64_t ones = 0x0101010101010101, low_bits = 0x7f * ones, gather_bits = 0x0102040810204080;
    LaneMask lanes = 0;
    for (unsigned first = 0; first < lane_count; first += 8) {
        uint64_t bytes = 0;
        std::memcpy(&bytes, wake_ticks + first, sizeof bytes);
        bytes ^= ones * static_cast<uint8_t>(now);
        const uint64_t is_zero = ~(((bytes & low_bits) + low_bits) | bytes | low_bits) >> 7U;
        lanes |= (is_zero * gather_bits >> 56U) << first;
    }
    return lanes;
}

void wake_one(SimState& state, Slot slot, WorkerOutput& output) {
    World& world = state.world;
    catch_up_position(world, slot);
    catch_up_stats(world, state, slot, output.results.problem_reports);
    FarState& far_state = world.scene.far_states[slot];
    far_state.moved_to = far_state.drifted_to = world.now() + 1;  // The move phase does this tick's share.
    if (far_state.near_until > world.now()) output.detail.promoted.push_back(slot);
    if (!world.entity_flags[slot].thinks || world.entity_flags[slot].in_moving_grid) return;
    if (state.think_at[slot] <= world.now()) {
        output.detail.thinkers.push_back(slot);
    } else if (world.move_states[slot].mode == MoveState::MoveMode::steer || is_chasing(world, slot)) {
        output.detail.guided.push_back(slot);
    }
}

/// It uses only what it sees. Once the target is out of sight, it goes on to where it last saw it.
void track_target(SimState& state, Slot slot, WorkerScratch& scratch) {
    World& world = state.world;
    Intent intent = world.activities[slot].intent;
    const Slot target = slot_as_perceived(world, state, slot, intent.target);
    if (target == no_slot || !can_make_out(state, slot, world.ref_at(target), target)) return;
    const Position there = world.scene.position_of(target);
    if (!has_in_sight(*world.terrain, world.scene.bodies[slot], state.view_cones[slot], there)) return;
    note_tracked_target(state, slot, target, scratch);
    intent.is_new = intent.is_searching = false;
    intent.goal = intent.look_at = there;
    intent.target_age = 0;
    intent.target_speed =
        world.scene.bodies[target].velocity == Vec2{} ? 0 : world.rules->kinds[intent.target_kind].speed;
    adopt_intent(world, slot, intent, near_think_rate(state, slot));
}

}  // namespace

bool is_chasing(const World& world, Slot slot) {
    const Activity& activity = world.activities[slot];
    const Intent& intent = activity.intent;
    if (activity.stage == Activity::Stage::over || activity.ordered || intent.target_kind == none<KindId> ||
        intent.has_position || world.rules->kinds[intent.target_kind].speed == 0)
        return false;
    const ActionTraits& traits = world.rules->traits_of(intent.action);
    return traits.reaches_for_target() && !traits.uses_smart_object;
}

float near_think_rate(const SimState& state, Slot slot) {
    const Kind& kind = state.world.kind_at(slot);
    const bool is_beyond = kind.far_think && !state.avatars.any_near(state.world.scene.bodies[slot].position.flat(),
                                                                     kind.far_think->beyond_m);
    return is_beyond ? kind.far_think->rate : kind.think_rate;
}

void wake_far_entities(SimState& state) {
    if (!state.rules().detail) return;
    wake_around_avatars(state);
    SlotSets& sets = state.world.sets;
    const Tick now = state.world.now();
    state.jobs.for_ranges(sets.block_count(), 128, [&](size_t first, size_t last, size_t worker) {
        WorkerOutput& output = state.worker_outputs[worker];
        for (size_t block = first; block < last; ++block) {
            if (sets.sleepers[block] == 0) continue;
            output.far_agent_ticks += static_cast<uint64_t>(std::popcount(sets.sleepers[block] & sets.agents[block]));
            sets.updated[block] |= sets.sleepers[block] & due_lanes(&sets.wake_ticks[SlotSet::first_of(block)], now);
            sets.strayed[block] |= sets.updated[block] & sets.sleepers[block];
        }
        UpdatePrefetcher::for_each_awake(state, first, last, [&](Slot slot) { wake_one(state, slot, output); });
    });
}

void guide_far_agents(SimState& state) {
    std::vector<Slot> guided;
    state.gather(guided, [](WorkerOutput& output) -> auto& { return output.detail.guided; });
    const Tick now = state.world.now();
    state.jobs.for_ranges(guided.size(), 64, [&](size_t first, size_t last, size_t /*worker*/) {
        const ScratchLease scratch = state.borrow_scratch();
        scratch->steering_agents.clear();
        for (const Slot slot : std::span(guided).subspan(first, last - first)) {
            if (state.world.move_states[slot].mode != MoveState::MoveMode::steer) {
                track_target(state, slot, *scratch);
            } else if (ThinkInterval(near_think_rate(state, slot), state.rules().tick_rate)
                           .next_think_tick(state.world.scene.bodies[slot].id, now - 1) == now) {
                scratch->steering_agents.push_back(slot);
            }
        }
        steer(state, *scratch);
    });
}

}  // namespace hearsay
