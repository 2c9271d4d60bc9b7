#include <algorithm>

#include "actions/area_query.hpp"
#include "actions/drift.hpp"
#include "actions/effects.hpp"
#include "core/simd/cpu_dispatch.hpp"
#include "motion/broad_phase.hpp"
#include "motion/local_avoidance.hpp"
#include "motion/move_fast_path.hpp"
#include "motion/path_following.hpp"
#include "sim/phases/dynamic_stats.hpp"
#include "sim/phases/phases.hpp"
#include "sim/scheduling/update_prefetcher.hpp"
#include "world/grid_update.hpp"
#include "world/stat_rules.hpp"

namespace hearsay {
namespace {

[[gnu::noinline]] void follow_stat_rules(SimState& state, Slot slot, WorkerOutput& output) {
    const CostScope scope(output.cost_meter.get(), {CostType::stats, state.world.scene.bodies[slot].kind});
    const Kind& kind = state.world.kind_at(slot);
    state.world.settled_rules[slot].stat_rules = true;
    if (kind.stats_vary) drift_by_rules(state.world, state, slot, 1, output.results.problem_reports);
    if (kind.dies_when.empty() || !is_dying(state.world, state, slot)) return;
    output.dying.push_back(state.world.scene.bodies[slot].id);
    state.world.settled_rules[slot].stat_rules = false;
}

void move_slow_path(World& world, Slot slot, bool is_avoiding, WorkerOutput& output) {
    const MoveState& move_state = world.move_states[slot];
    const MoveState::MoveMode mode = move_state.mode;
    walk(world, slot, is_avoiding ? &world.avoided_steps[slot] : nullptr, output.path_requests,
         output.results.problem_reports);
    Body& body = world.scene.bodies[slot];
    const Kind& kind = world.rules->kinds[body.kind];
    if (move_state.state != MoveState::State::walking ||
        !advance_activity_fast(world.activities[slot], move_state, kind, body))
        advance_activity(world, slot, output.results);
    if ((mode != MoveState::MoveMode::step && mode != MoveState::MoveMode::glide) || body.velocity == Vec2{}) return;
    if (world.activities[slot].stage != Activity::Stage::perform) body.action = builtin::move;
    if (mode == MoveState::MoveMode::glide && world.rules->uses.each) output.glided.push_back(slot);
}

/// Of the bodies with no avoided step, those that are not moving only need their action advanced. Returns those.
LaneMask rest_lanes(World& world, Slot first, LaneMask lanes, WorkerOutput& output) {
    LaneMask resting = 0;
    for (; lanes != 0; lanes &= lanes - 1) {
        const Slot slot = first + static_cast<Slot>(std::countr_zero(lanes));
        Body& body = world.scene.bodies[slot];
        if (!world.move_states[slot].is_at_rest() || body.holder != no_slot) continue;
        resting |= lanes & -lanes;
        body.velocity = {};
        if (world.stances[slot] != Stance::settled) note_standing(world, slot, false);
        const Activity& activity = world.activities[slot];
        body.action = activity.intent.action;
        body.target = activity.intent.target;
        if (activity.stage != Activity::Stage::over && !world.rules->traits_of(body.action).is_endless())
            advance_activity(world, slot, output.results);
    }
    return resting;
}

void prefetch_for_slow_path(const World& world, Slot next, Slot present) {
    world.terrain->prefetch_under(world.scene.bodies[next].position);
    prefetch_later(&world.scene.bodies[present]);
    prefetch_later(&world.move_states[present]);
    prefetch_later(&world.activities[present]);
}

/// Of the bodies that took a full step, returns those that still need `advance_activity`.
LaneMask advance_fast_lanes(World& world, Slot first, LaneMask lanes) {
    const Kind* const kinds = world.rules->kinds.rows.data();
    Body* const bodies = &world.scene.bodies[first];
    const MoveState* const move_states = &world.move_states[first];
    const Activity* const activities = &world.activities[first];
    Stance* const stances = &world.stances[first];
    LaneMask arriving = 0;
    for (; lanes != 0; lanes &= lanes - 1) {
        const size_t at = static_cast<unsigned>(std::countr_zero(lanes));
        prefetch_later(activities + at);
        stances[at] = Stance::walking;
        if (!advance_activity_fast(activities[at], move_states[at], kinds[raw(bodies[at].kind)], bodies[at]))
            arriving |= lanes & -lanes;
    }
    return arriving;
}

void update_stats(SimState& state, Slot first, LaneMask lanes, WorkerOutput& output) {
    const Body* const bodies = &state.world.scene.bodies[first];
    double* const stats = state.world.scene.stats(first).data();
    double* const remainders = state.world.remainders(first).data();
    const size_t stat_count = state.world.scene.stat_count;
    const StatUpdate* const stat_updates = state.compiled().stat_updates.rows.data();
    SettledRules* const settled = &state.world.settled_rules[first];
    LaneMask ruled = 0;
    for (; lanes != 0; lanes &= lanes - 1) {
        const size_t at = static_cast<unsigned>(std::countr_zero(lanes));
        const StatUpdate& its = stat_updates[raw(bodies[at].kind)];
        if (!settled[at].drifts) {
            bool has_changed = false;
            for (const Drift& drift : its.drifts) {
                const size_t index = at * stat_count + raw(drift.stat);
                if (stats[index] == drift.bound) continue;
                has_changed = true;
                stats[index] = std::clamp(add_drift(stats[index], drift.per_tick, remainders[index]), drift.minimum,
                                          drift.maximum);
            }
            if (has_changed) settled[at] = {};
            settled[at].drifts = !has_changed;
        }
        if (its.has_rules && (its.rules_read_more || !settled[at].stat_rules)) ruled |= lanes & -lanes;
    }
    for_each_lane(ruled, [&](int at) { follow_stat_rules(state, first + at, output); });
}

/// Moves a block of slots: first all that take the fast path, then the rest, which keeps branches predictable.
void move_some(SimState& state, Slot first, LaneMask needs_update, LaneMask avoiding,
               const MoveParams* move_params_by_kind, WorkerOutput& output) {
    World& world = state.world;
    const LaneMask last_lane = std::bit_floor(needs_update);
    const auto lowest = [&](LaneMask lanes) { return std::countr_zero(lanes | last_lane); };
    const LaneMask stepped = move_fast_path(world, first, needs_update & ~avoiding, move_params_by_kind);
    for_each_lane(advance_fast_lanes(world, first, stepped),
                  [&](int at) { advance_activity(world, first + at, output.results); });
    LaneMask slow_lanes = needs_update & ~stepped;
    slow_lanes &= ~rest_lanes(world, first, slow_lanes & ~avoiding, output);
    const bool is_large = world.exceeds_cpu_cache() && !SlotSet::is_sparse(needs_update);
    while (slow_lanes != 0) {
        const Slot slot = first + std::countr_zero(slow_lanes);
        slow_lanes &= slow_lanes - 1;
        // Prefetch for the next few.
        const Slot next = first + lowest(slow_lanes);
        prefetch_bytes(world.move_states[next].waypoints.data(), 1);
        if (is_large) prefetch_for_slow_path(world, next, slot);
        move_slow_path(world, slot, has_lane(avoiding, static_cast<int>(slot - first)), output);
    }
    update_stats(state, first, needs_update, output);
}

/// Returns, by block, those that have an avoided step.
std::vector<LaneMask> avoid_collisions(SimState& state) {
    World& world = state.world;
    find_neighbours(world, state.jobs.as_parallel_for());
    std::vector<LaneMask> avoiding(world.sets.block_count());
    state.jobs.for_ranges(avoiding.size(), 8, [&](size_t first, size_t last, size_t worker) {
        WorkerOutput& output = state.worker_outputs[worker];
        for (size_t block = first; block < last; ++block)
            if (const LaneMask lanes = world.sets.updated[block]; lanes != 0)
                avoiding[block] =
                    avoid_neighbours(world, SlotSet::first_of(block), lanes, output.path_requests, output.unsettled);
    });
    return avoiding;
}

/// Has those that others were placed on make room from the next tick on.
void unsettle(SimState& state) {
    std::vector<Slot> slots;
    state.gather(slots, [](WorkerOutput& output) -> auto& { return output.unsettled; });
    for (const Slot slot : slots)
        if (Stance& stance = state.world.stances[slot]; stance > Stance::walking) stance = Stance::separating;
}

void move_on_links(SimState& state) {
    if (state.rules().map.links.empty()) return;
    std::vector<AtLink> starting;
    state.gather(starting, [](WorkerOutput& output) -> auto& { return output.at_links; });
    traverse_links(state.world, starting);
}

}  // namespace

void move_phase(SimState& state) {
    World& world = state.world;
    prepare_moves(state);
    std::vector<MoveParams> move_params_by_kind;
    move_params_by_kind.reserve(world.rules->kinds.size());
    for (const Kind& kind : world.rules->kinds) move_params_by_kind.emplace_back(world, kind, kind.speed);
    const std::vector<LaneMask> avoiding = avoid_collisions(state);
    state.jobs.for_ranges(world.sets.block_count(), 8, [&](size_t first, size_t last, size_t worker) {
        WorkerOutput& output = state.worker_outputs[worker];
        UpdatePrefetcher::for_each_block(state, first, last, [&](size_t block, LaneMask lanes) {
            dispatch_avx2<move_some>(state, SlotSet::first_of(block), lanes, avoiding[block],
                                     move_params_by_kind.data(), output);
            output.updates += static_cast<uint64_t>(std::popcount(lanes));
        });
    });
    world.scene.has_moved = true;
    unsettle(state);
    move_on_links(state);
    carry_items(world);
    state.gather(world.tick_events.shifted, [](WorkerOutput& output) -> auto& { return output.glided; });
    note_long_steps(world);
}

}  // namespace hearsay
