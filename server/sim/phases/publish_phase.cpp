#include <algorithm>

#include "sim/phases/appearance.hpp"
#include "sim/phases/looking.hpp"
#include "sim/phases/phases.hpp"
#include "sim/phases/starting_knowledge.hpp"
#include "sim/phases/tellings.hpp"
#include "world/grid_update.hpp"

namespace hearsay {
namespace {

/// Of very many that spawn at once, those that are about to be far start on their far beat, so that no tick has them
/// all.
float first_think_rate(const SimState& state, Slot slot, size_t spawned) {
    constexpr size_t very_many = 16'384;
    const Kind& kind = state.world.kind_at(slot);
    const std::optional<Detail>& detail = state.rules().detail;
    const bool starts_far = detail && spawned >= very_many && !kind.is_always_near &&
                            !state.avatars.any_near(state.world.scene.bodies[slot].position.flat(), detail->near_m);
    return starts_far ? std::min(kind.think_rate, detail->far_rate) : kind.think_rate;
}

}  // namespace

void sort_avatars(SimState& state) {
    const auto has_far_think = [](const Kind& kind) { return kind.far_think.has_value(); };
    if (!state.rules().detail && std::ranges::none_of(state.rules().kinds, has_far_think)) return;
    const World& world = state.world;
    std::vector<SpatialGrid::Entry> entries;
    world.sets.controlled.for_each(
        [&](Slot slot) { entries.push_back({world.scene.bodies[slot].position.flat(), slot}); });
    state.avatars.rebuild(world.terrain->bounds(), entries);
}

void grow_minds(SimState& state) {
    const size_t slots = state.world.entity_flags.size();
    state.minds.resize(slots);
    state.think_at.resize(slots, never);
    state.view_cones.resize(slots);
}

void init_spawned(SimState& state) {
    World& world = state.world;
    const std::vector<Slot> spawned_slots = std::exchange(world.tick_events.spawned_slots, {});
    if (spawned_slots.empty()) return;
    grow_minds(state);
    for (const Slot slot : spawned_slots) state.sighting_holders.read_again(slot);

    const Rulebook& rules = state.rules();
    if (rules.uses.disguises) put_on_first_disguises(state, spawned_slots);
    for (const Slot slot : spawned_slots)
        if (world.scene.bodies[slot].id != invalid_entity && world.kind_at(slot).known == Known::common)
            state.common.announce(
                state.borrow_scratch()->sight_query.percepts_of(state.perception_context(), {&slot, 1})[0],
                rules.visible_stats.size(), world.now());
    state.common.refresh();

    const StartingKnowledge starting_knowledge(state, spawned_slots);
    state.jobs.for_ranges(spawned_slots.size(), 64, [&](size_t first, size_t last, size_t /*worker*/) {
        const ScratchLease scratch = state.borrow_scratch();
        for (const Slot slot : std::span(spawned_slots).subspan(first, last - first)) {
            if (!world.entity_flags[slot].thinks) continue;
            const Kind& kind = world.kind_at(slot);
            Mind& mind = *(state.minds[slot] = make_mind(kind, rules, state.mind_pool.get()));
            state.view_cones[slot] = mind.sight_params.view_cone;
            state.think_at[slot] = ThinkInterval(first_think_rate(state, slot, spawned_slots.size()), rules.tick_rate)
                                       .next_think_tick(world.scene.bodies[slot].id, world.now() - 1);
            starting_knowledge.give(slot, kind.sight.notices, *scratch);
            if (ProblemReports ignored_reports; rules.uses.varying_sight)
                update_sight_range(state, slot, ignored_reports);
        }
    });
}

void publish_phase(SimState& state) {
    update_grids(state.world, state.borrow_scratch()->grid_entries, state.jobs.as_parallel_for());
    sort_avatars(state);
    init_spawned(state);
    drop_despawned_minds(state, true);
}

}  // namespace hearsay
