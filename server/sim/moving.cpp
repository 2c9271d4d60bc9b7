#include <algorithm>

#include "actions/effects.hpp"
#include "core/widest.hpp"
#include "motion/contacts.hpp"
#include "motion/planning.hpp"
#include "motion/striding.hpp"
#include "motion/walking.hpp"
#include "sim/phases.hpp"
#include "sim/varying.hpp"
#include "world/publishing.hpp"

namespace hearsay {
namespace {

[[gnu::noinline]] void follow_stat_rules(State& state, Slot slot, const Kind& kind, Desk& desk) {
    if (kind.stats_vary) vary_stats(state, slot, desk.finished.flags);
    if (!kind.dies_when.empty() && is_dying(state.world, state, slot))
        desk.dying.push_back(state.world.scene.bodies[slot].id);
}

void move_with_care(World& world, Slot slot, Desk& desk) {
    const Trip& trip = world.trips[slot];
    const Trip::Aim aim = trip.aim;
    walk(world, slot, desk.route_requests);
    Body& body = world.scene.bodies[slot];
    const Kind& kind = world.rules->kinds[body.kind];
    if (trip.state != Trip::State::walking || !walks_on(world.activities[slot], trip, kind, body))
        carry_on(world, slot, desk.finished);
    if ((aim == Trip::Aim::step || aim == Trip::Aim::glide) && body.velocity != Vec2{}) body.action = builtin::move;
}

/// Moves up to 64 slots. Like cases go together, since a processor guesses badly which comes next.
void move_some(State& state, Slot first, int count, Desk& desk) {
    World& world = state.world;
    Body* const bodies = &world.scene.bodies[first];
    Trip* const trips = &world.trips[first];
    const Activity* const activities = &world.activities[first];
    const Nearby* const nearby = &world.nearby[first];
    const Traits* const traits = &world.traits[first];
    const Kind* const kinds = world.rules->kinds.rows.data();
    Lanes restless = 0;
    Lanes careful = 0;
    for (int at = count; at-- > 0;) {
        restless = 2 * restless + (traits[at].restless ? 1 : 0);
        careful = 2 * careful + (nearby[at].lanes != 0 ? 1 : 0);
    }
    careful &= restless;
    for_each_lane(careful, [&](int at) { world.scene.moving.prefetch(nearby[at].first); });

    for_each_lane(restless & ~careful, [&](int at) {
        Body& body = bodies[at];
        const Kind& kind = kinds[raw(body.kind)];
        if (!stride_on(world, first + at, kind, body, trips[at])) {
            careful |= lane_bit(at);
        } else if (!walks_on(activities[at], trips[at], kind, body)) {
            carry_on(world, first + at, desk.finished);
        }
    });
    for_each_lane(careful, [&](int at) { move_with_care(world, first + at, desk); });

    float* const stats = world.scene.stats(first).data();
    const size_t stat_count = world.scene.stat_count;
    for_each_lane(restless, [&](int at) {
        const KindId kind = bodies[at].kind;
        for (const Drift& drift : state.drifts[kind]) {
            float& stat = stats[static_cast<size_t>(at) * stat_count + raw(drift.stat)];
            stat = std::min(std::max(stat + drift.per_tick, drift.least), drift.most);
        }
        if (const Kind& its = kinds[raw(kind)]; its.stats_vary || !its.dies_when.empty())
            follow_stat_rules(state, first + at, its, desk);
    });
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
        for (; first < last; first += lane_count)
            call_widest<move_some>(state, static_cast<Slot>(first),
                                   static_cast<int>(std::min<size_t>(last - first, lane_count)), state.desks[worker]);
    });
    carry_items(world);
}

}  // namespace hearsay
