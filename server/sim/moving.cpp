#include <algorithm>

#include "actions/effects.hpp"
#include "core/prefetch.hpp"
#include "motion/contacts.hpp"
#include "motion/planning.hpp"
#include "motion/striding.hpp"
#include "motion/walking.hpp"
#include "sim/phases.hpp"
#include "sim/varying.hpp"
#include "world/publishing.hpp"

namespace hearsay {
namespace {

[[gnu::noinline]] void move_with_care(World& world, Slot slot, Desk& desk) {
    const Trip::Aim aim = world.trips[slot].aim;
    walk(world, slot, desk.route_requests);
    carry_on(world, slot, desk.finished);
    Body& body = world.scene.bodies[slot];
    if ((aim == Trip::Aim::step || aim == Trip::Aim::glide) && body.velocity != Vec2{}) body.action = builtin::move;
}

[[gnu::always_inline]] inline void move(State& state, Slot slot, Desk& desk) {
    World& world = state.world;
    Body& body = world.scene.bodies[slot];
    Trip& trip = world.trips[slot];
    const Kind& kind = world.rules->kinds[body.kind];
    if (!stride_on(world, slot, kind, body, trip)) {
        move_with_care(world, slot, desk);
    } else if (!walks_on(world.activities[slot], trip, kind, body)) {
        carry_on(world, slot, desk.finished);
    }
    for (const Drift& drift : state.drifts[body.kind]) {
        float& stat = world.scene.stats(slot)[raw(drift.stat)];
        stat = std::min(std::max(stat + drift.per_tick, drift.least), drift.most);
    }
    if (kind.stats_vary) vary_stats(state, slot, desk.finished.flags);
    if (!kind.dies_when.empty() && is_dying(world, state, slot)) desk.dying.push_back(body.id);
}

[[gnu::noinline]] void move_all(State& state, size_t first, size_t last, Desk& desk) {
    constexpr size_t slots_ahead = 6;
    const World& world = state.world;
    const Grid& grid = world.scene.moving;
    for (size_t slot = first; slot < last; ++slot) {
        if (!world.traits[slot].restless) continue;
        if (slot + slots_ahead < last) {
            const Nearby soon = world.nearby[slot + slots_ahead];
            const size_t entry = soon.lanes == 0 ? 0 : soon.first;
            prefetch_bytes(grid.xs() + entry, 1);
            prefetch_bytes(grid.ys() + entry, 1);
            prefetch_bytes(grid.slots() + entry, 1);
        }
        move(state, static_cast<Slot>(slot), desk);
    }
}

/// Takes requests off the queue while a guess at their work fits the budget, and at least one.
std::vector<Slot> admit_routes(State& state, uint64_t budget) {
    const World& world = state.world;
    std::vector<Slot> wave;
    for (uint64_t guess = 0; !state.route_queue.empty() && guess < budget; state.route_queue.pop_front()) {
        const Slot slot = state.route_queue.front();
        const Trip& trip = world.trips[slot];
        if (!trip.wants_route || world.scene.bodies[slot].id == nobody) continue;
        const float tiles =
            std::min(distance(world.scene.bodies[slot].place, trip.end) / world.terrain->tile_size_m(), 1e4F);
        guess += static_cast<uint64_t>(200 + 20 * tiles + square(tiles) / 4);
        wave.push_back(slot);
    }
    // A body that changed its mind while waiting is in the queue twice.
    std::ranges::sort(wave);
    wave.erase(std::unique(wave.begin(), wave.end()), wave.end());
    return wave;
}

uint64_t route_work_so_far(const State& state) {
    uint64_t work = 0;
    for (const Desk& desk : state.desks) work += desk.route_work;
    return work;
}

}  // namespace

void route_phase(State& state) {
    std::vector<Slot> requests;
    state.gather(requests, [](Desk& desk) -> auto& { return desk.route_requests; });
    std::ranges::sort(requests);
    state.route_queue.insert(state.route_queue.end(), requests.begin(), requests.end());

    const PathFinder* const own_paths = state.world.barriers.paths();
    const PathFinder& paths = own_paths != nullptr ? *own_paths : *state.blueprint.paths;
    // A path's work is known only once it is found, so paths go in waves and the budget is checked between them.
    const uint64_t limit = route_work_so_far(state) + state.options.route_budget;
    for (uint64_t spent = route_work_so_far(state); spent < limit && !state.route_queue.empty();
         spent = route_work_so_far(state)) {
        const std::vector<Slot> wave = admit_routes(state, limit - spent);
        state.workers.for_ranges(wave.size(), 4, [&](size_t first, size_t last, size_t worker) {
            Desk& desk = state.desks[worker];
            for (size_t at = first; at < last; ++at) desk.route_work += route(state.world, wave[at], paths);
            desk.routes += last - first;
        });
    }
}

void move_phase(State& state) {
    World& world = state.world;
    set_speeds(state);
    world.nearby.assign(world.traits.size(), {});
    state.workers.for_ranges(world.scene.moving.size(), 2048, [&](size_t first, size_t last, size_t /*worker*/) {
        mark_neighbours(world, static_cast<uint32_t>(first), static_cast<uint32_t>(last));
    });
    state.workers.for_ranges(world.traits.size(), 512, [&](size_t first, size_t last, size_t worker) {
        move_all(state, first, last, state.desks[worker]);
    });
    carry_items(world);
}

}  // namespace hearsay
