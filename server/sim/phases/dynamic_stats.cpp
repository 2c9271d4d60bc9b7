#include "sim/phases/dynamic_stats.hpp"

#include <algorithm>

#include "actions/world_eval_context.hpp"
#include "world/stat_rules.hpp"

namespace hearsay {
namespace {

/// For NaN, reports a problem and returns 0.
double own_number(const SimState& state, Slot slot, const Expression& rule, ProblemReports& problem_reports) {
    const EntityRef me = state.world.ref_at(slot);
    WorldEvalContext world_context(state.world, state, {.me = me, .my_slot = slot});
    const double value = evaluate(rule, world_context);
    if (!std::isnan(value)) return value;
    problem_reports.push_back({Problem::nan_input, me.kind, none<OptionId>, me.id});
    return 0;
}

constexpr float fastest_allowed = 10'000;

float speed_before_pace(const SimState& state, Slot slot, ProblemReports& problem_reports) {
    const Kind& kind = state.world.kind_at(slot);
    const double speed =
        kind.speed_rule.empty() ? kind.speed : own_number(state, slot, kind.speed_rule, problem_reports);
    return std::clamp(static_cast<float>(speed), 0.F, fastest_allowed);
}

float speed_now(SimState& state, Slot slot, WorkerOutput& output) {
    World& world = state.world;
    if (world.kind_at(slot).speed == 0) return 0;
    if (const EntityId door = world.obstacles.blocked.empty() ? invalid_entity : stop_at_door(world, slot);
        door != invalid_entity) {
        output.at_doors.push_back({world.scene.bodies[slot].id, door});
        return 0;
    }
    const float speed = speed_before_pace(state, slot, output.results.problem_reports);
    return std::min(speed * world.activities[slot].intent.pace, fastest_allowed);
}

}  // namespace

void set_speeds(SimState& state) {
    World& world = state.world;
    if (!state.rules().uses.varying_speed && !state.rules().uses.blocks) return;
    std::vector<float>& speeds = world.scene.speeds;
    speeds.resize(world.entity_flags.size());
    state.jobs.for_ranges(speeds.size(), 1024, [&](size_t first, size_t last, size_t worker) {
        for (auto slot = static_cast<Slot>(first); slot < last; ++slot)
            speeds[slot] =
                world.entity_flags[slot].needs_update ? speed_now(state, slot, state.worker_outputs[worker]) : 0;
    });
    world.max_speed = speeds.empty() ? 0 : std::ranges::max(speeds);
}

float speed_of_next_step(const SimState& state, Slot slot) {
    const Kind& kind = state.world.kind_at(slot);
    ProblemReports ignored_reports;
    return kind.speed_rule.empty() ? kind.speed : speed_before_pace(state, slot, ignored_reports);
}

void update_dynamic_stats(SimState& state, Slot slot, ProblemReports& problem_reports) {
    World& world = state.world;
    for (const StatRule& drift : world.kind_at(slot).drift_rules) {
        const double change = own_number(state, slot, drift.value, problem_reports) / state.rules().tick_rate;
        const size_t index = raw(drift.stat);
        world.set_stat(slot, drift.stat,
                       add_drift(world.scene.stats(slot)[index], change, world.remainders(slot)[index]));
    }
    clamp_stats(world, slot);
}

}  // namespace hearsay
