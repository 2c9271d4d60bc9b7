#include <algorithm>

#include "core/prefetch.hpp"
#include "mind/explain.hpp"
#include "mind/think.hpp"
#include "motion/planning.hpp"
#include "sim/phases.hpp"
#include "sim/steering.hpp"
#include "sim/working.hpp"

namespace hearsay {
namespace {

bool is_far_from_avatars(const State& state, Vec2 place, float beyond_m) {
    const Grid::Rows rows = state.avatars.rows_of(Box::around(place, beyond_m));
    for (uint32_t row = 0; row < rows.count; ++row)
        for (uint32_t at = rows[row].first; at < rows[row].last; ++at)
            if (distance_squared(state.avatars.place(at), place) <= square(beyond_m)) return false;
    return true;
}

/// The agents whose turns come next. Their memory is asked for a little at a time through this think, since a
/// processor drops prefetches that come all at once.
struct NextUp {
    const Mind& mind;
    Slot after_that;

    void before_looking(const State& state) const { prefetch_bytes(state.minds[after_that].get(), sizeof(Mind)); }
    void after_looking() const { mind.memory.sightings().prefetch_front(); }

    void before_deciding(const World& world) const {
        prefetch_bytes(mind.stack.data(), 1);
        mind.memory.associations().prefetch_chains();
        prefetch_bytes(&world.activities[after_that], sizeof(Activity));
        prefetch_bytes(&world.trips[after_that], sizeof(Trip));
        prefetch_bytes(&world.scene.bodies[after_that], 1);
        prefetch_bytes(&world.scene.homes[after_that], 1);
        prefetch_bytes(world.scene.stats(after_that).data(), 1);
    }

    void after_deciding() const { mind.memory.sightings().prefetch_back(); }
};

/// Fills the mind with what the agent can see, and with what it can see is not there.
void perceive(State& state, Slot slot, const Self& self, const Situation& situation, Desk& desk,
              const NextUp& next_up) {
    Mind& mind = *state.minds[slot];
    const Surroundings around = state.surroundings();
    const Body& body = around.scene.bodies[slot];
    const bool awake = self.action != builtin::sleep;
    const Occasion occasion = occasion_of(mind, self.kind, situation);
    // The nearest must come first only where there may not be room to remember all.
    const Eyes::Order order =
        occasion.kind.sighting_slots < mind.focus.attention ? Eyes::Order::nearest_first : Eyes::Order::any;
    const std::span<const Glimpse> seen =
        awake ? desk.eyes.look(around, slot, mind.focus, mind.target, order) : std::span<const Glimpse>{};
    desk.sightings += seen.size();
    next_up.after_looking();
    mind.memory.associations().prefetch_slots();
    take_in(mind, self, seen, situation);

    if (body.holds != no_slot)
        mind.memory.note(desk.eyes.glimpse(around, {&body.holds, 1})[0], occasion, situation.now);
    if (!awake || mind.focus.gaze.range_m <= 0) return;
    desk.ids.clear();
    mind.memory.for_each_expected(body.place, occasion, [&](EntityId id, Vec2 place) {
        if (finds_gone(around, body, mind.focus.gaze, id, place)) desk.ids.push_back(id);
    });
    for (const EntityId id : desk.ids) mind.memory.note_gone(id, occasion);
}

void think(State& state, Slot slot, const Situation& situation, Desk& desk, const NextUp& next_up) {
    World& world = state.world;
    state.will_write_mind(slot);
    Mind& mind = *state.minds[slot];
    const Kind& kind = world.kind_at(slot);
    const Self self = world.self_at(slot);
    next_up.before_looking(state);
    perceive(state, slot, self, situation, desk, next_up);
    next_up.before_deciding(world);
    if (!state.watches.empty())
        if (const auto watch = state.watches.find(self.id); watch != state.watches.end())
            watch->second.last_think = explain(mind, self, situation, &watch->second.best_scores);

    const bool far = kind.far_think && is_far_from_avatars(state, self.place, kind.far_think->beyond_m);
    const float think_rate = far ? kind.far_think->rate : kind.think_rate;
    Tick next = next_turn(self.id, think_rate, situation.rules.tick_rate, situation.now);
    if (!self.ordered && world.trips[slot].aim != Trip::Aim::step) {
        const Decision decision = decide(mind, self, situation, desk.finished.flags);
        next_up.after_deciding();
        adopt(world, slot, decision.intent, think_rate);
        if (world.trips[slot].needs_plan) plan(world, slot, desk.route_requests);
        if (const std::optional<Intent>& beside = decision.secondary)
            desk.finished.attempts.push_back({slot, self.id, beside->action,
                                              reaches_for_target(beside->action) ? beside->target : nobody,
                                              beside->option, true, true});
        next = std::min(next, decision.think_again_by);
        state.gazes[slot] = mind.focus.gaze;
    }
    if (world.trips[slot].aim == Trip::Aim::steer) desk.steering.push_back(slot);
    state.think_at[slot] = next;
    if (world.tasks.in_use()) think_of_tasks(state, slot, self, situation, desk);
    ++desk.thinks;
}

}  // namespace

Tick next_turn(EntityId agent, float think_rate, int tick_rate, Tick now) {
    // In 65,536ths of a tick, so that a rate need not divide the tick rate.
    constexpr uint64_t one = 1U << 16U;
    const double ticks = std::clamp(tick_rate / static_cast<double>(think_rate), 1.0, 1e9);
    const auto period = static_cast<uint64_t>(static_cast<int64_t>(ticks * one));
    const uint64_t phase = (static_cast<uint64_t>(now + 1) + (raw(agent) & 0xffffffffU)) * one % period;
    return now + 1 + static_cast<Tick>(phase < one ? 0 : (period - phase + one - 1) / one);
}

void think_phase(State& state) {
    const Situation situation = state.situation();
    const World& world = state.world;
    const Grid& grid = world.scene.moving;
    // In cell order, so that walls and neighbours are already in the cache, and only minds need fetching ahead.
    state.workers.for_ranges(grid.size(), 256, [&](size_t first, size_t last, size_t worker) {
        Desk& desk = state.desks[worker];
        std::vector<Slot>& due = desk.slots;
        due.resize(last - first);
        size_t count = 0;
        for (size_t at = first; at < last; ++at) {
            due[count] = grid.slots()[at];
            count += state.think_at[due[count]] <= situation.now ? 1 : 0;
        }
        for (size_t turn = 0; turn < count; ++turn) {
            const auto ahead = [&](size_t turns) { return due[std::min(turn + turns, count - 1)]; };
            prefetch_bytes(&state.minds[ahead(3)], 1);
            prefetch_bytes(&world.traits[ahead(3)], 1);
            prefetch_bytes(&state.gazes[ahead(1)], 1);
            if (world.traits[due[turn]].thinks)
                think(state, due[turn], situation, desk, {*state.minds[ahead(1)], ahead(2)});
        }
        steer(state, desk.steering);
    });
}

}  // namespace hearsay
