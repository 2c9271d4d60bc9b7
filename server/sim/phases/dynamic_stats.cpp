#include "sim/phases/dynamic_stats.hpp"

#include <algorithm>

#include "actions/conditions.hpp"
#include "actions/drift.hpp"
#include "sim/scheduling/update_prefetcher.hpp"

namespace hearsay {
namespace {

constexpr float fastest_allowed = 10'000;

float speed_before_pace(const SimState& state, Slot slot, ProblemReports& problem_reports) {
    const Kind& kind = state.rules().kinds[state.world.scene.kinds[slot]];
    const double speed =
        kind.speed_rule.empty() ? kind.speed : own_number(state.world, state, slot, kind.speed_rule, problem_reports);
    return std::clamp(static_cast<float>(speed), 0.F, fastest_allowed);
}

float speed_now(SimState& state, Slot slot, WorkerOutput& output) {
    World& world = state.world;
    if (world.move_states[slot].is_at_rest() || world.rules->kinds[world.scene.kinds[slot]].speed == 0 ||
        world.scene.is_on_link(slot))
        return 0;
    if (const EntityId door = world.obstacles.blocked.empty() ? invalid_entity : stop_at_door(world, slot);
        door != invalid_entity) {
        output.at_doors.push_back({world.scene.bodies[slot].id, door});
        return 0;
    }
    const float unpaced = speed_before_pace(state, slot, output.results.problem_reports);
    const float speed = std::min(unpaced * world.activities[slot].intent.pace, fastest_allowed);
    const std::optional<AtLink> at_link =
        world.rules->map.links.empty() ? std::nullopt : link_ahead(world, slot, speed);
    if (at_link) output.at_links.push_back(*at_link);
    return at_link ? 0 : speed;
}

}  // namespace

void prepare_moves(SimState& state) {
    World& world = state.world;
    const std::vector<bool>& varying = state.compiled().varying_conditions;
    const bool has_speeds =
        state.rules().uses.varying_speed || state.rules().uses.blocks || !state.rules().map.links.empty();
    if (!has_speeds && varying.empty()) return;
    std::vector<float>& speeds = world.scene.speeds;
    if (has_speeds) speeds.resize(world.entity_flags.size());
    state.jobs.for_ranges(world.sets.block_count(), 16, [&](size_t first, size_t last, size_t worker) {
        WorkerOutput& output = state.worker_outputs[worker];
        UpdatePrefetcher::for_each_slot(state, first, last, [&](Slot slot) {
            if (!varying.empty()) end_if_condition_fails(world, state, slot, varying, output.results.action_results);
            if (!has_speeds) return;
            speeds[slot] = speed_now(state, slot, output);
            output.max_speed = std::max(output.max_speed, speeds[slot]);
        });
    });
    if (!has_speeds) return;
    world.max_speed = 0;
    for (WorkerOutput& output : state.worker_outputs)
        world.max_speed = std::max(world.max_speed, std::exchange(output.max_speed, 0));
}

float speed_of_next_step(const SimState& state, Slot slot) {
    const Kind& kind = state.world.kind_at(slot);
    ProblemReports ignored_reports;
    return kind.speed_rule.empty() ? kind.speed : speed_before_pace(state, slot, ignored_reports);
}

}  // namespace hearsay
