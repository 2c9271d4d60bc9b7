#include "sim/phases/looking.hpp"

#include <algorithm>

#include "actions/action_numbers.hpp"
#include "world/lifecycle.hpp"

namespace hearsay {

void update_sight_range(SimState& state, Slot slot, ProblemReports& problem_reports) {
    const Kind& kind = state.world.kind_at(slot);
    const Expression* const rule = state.mind_at(slot)->sight_range_rule(kind, state.rules());
    if (rule == nullptr) return;
    const float range_m = own_metres(state.world, state, slot, *rule, problem_reports);
    Mind& mind = *state.mind_to_write(slot);
    mind.varying_range_m = range_m;
    mind.update_sight_params(kind, state.rules());
    state.view_cones[slot] = mind.sight_params.view_cone;
}

void note_motions(SimState& state, Slot slot, std::span<const Percept> seen) {
    const Scene& scene = state.world.scene;
    Mind& mind = *state.minds[slot];
    mind.seen_motions.keep_only(mind.memory.sightings());
    for (const Percept& percept : seen) mind.seen_motions.note(percept.id, scene.bodies[scene.slot_of(percept.id)]);
}

void turn_to_post(SimState& state, Slot slot, bool is_waiting, WorkerOutput& output) {
    constexpr float at_post_m = 1.5F;
    const World& world = state.world;
    if (world.spawned_by[slot] == no_spawn) return;
    const Spawn& spawn = state.rules().spawns[world.spawned_by[slot] & ~surplus_spawn];
    const Body& body = world.scene.bodies[slot];
    if (!spawn.gives_facing || state.rules().metric.squared(body.position, world.scene.homes[slot]) > square(at_post_m))
        return;
    const auto sees_someone = [](const SightingPage& page) {
        return (page.used & page.in_sight & ~page.immobile) != 0;
    };
    if (is_waiting && std::ranges::any_of(state.minds[slot]->memory.sightings().pages(), sees_someone)) return;
    if (const Vec2 heading = exact::direction(spawn.facing_degrees); heading != body.heading)
        output.turns.emplace_back(slot, heading);
}

void apply_turns(SimState& state) {
    std::vector<std::pair<Slot, Vec2>> turns;
    state.gather(turns, [](WorkerOutput& output) -> auto& { return output.turns; });
    for (const auto& [slot, heading] : turns) state.world.scene.bodies[slot].heading = heading;
}

}  // namespace hearsay
