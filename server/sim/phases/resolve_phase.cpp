#include <algorithm>

#include "actions/action_resolution.hpp"
#include "actions/conditions.hpp"
#include "actions/effects.hpp"
#include "actions/external.hpp"
#include "actions/periodic_effects.hpp"
#include "actions/projectiles.hpp"
#include "actions/resolve_order.hpp"
#include "motion/pushed_movement.hpp"
#include "sim/phases/looking.hpp"
#include "sim/phases/phases.hpp"
#include "sim/tasks/task_system.hpp"
#include "world/spawning.hpp"

namespace hearsay {

void resolve_phase(SimState& state) {
    World& world = state.world;
    const ResolveOrder resolve_order(world);
    world.cost_meter = state.worker_outputs[0].cost_meter.get();

    state.gather(world.tick_events.action_results,
                 [](WorkerOutput& output) -> auto& { return output.results.action_results; });
    if (world.rules->uses.spawn_facing) apply_turns(state);
    advance_pushes(world);
    if (world.rules->uses.touch) advance_projectiles(world, state);
    resolve_intents(world, state);
    std::vector<DueAttempt> attempts;
    for (const Attempt& order : std::exchange(world.attempts, {}))
        attempts.push_back({order, seed_of_new_order(world, order.actor, order.action, order.target)});
    state.gather(attempts, [](WorkerOutput& output) -> auto& { return output.results.attempts; });
    if (has_late_expiries(world))
        std::erase_if(attempts, [&](const DueAttempt& it) { return has_outlived(world, it.attempt.slot); });
    std::ranges::stable_sort(attempts, {}, [&](const DueAttempt& it) {
        return std::pair{resolve_order(it.attempt.actor), it.attempt.secondary};
    });
    for (const auto& [attempt, seed] : attempts) resolve(world, state, attempt, state.view_cones[attempt.slot], seed);

    std::vector<AtDoor> at_doors;
    state.gather(at_doors, [](WorkerOutput& output) -> auto& { return output.at_doors; });
    std::ranges::sort(at_doors);
    state.actions_done[builtin::use] += use_doors(world, state, at_doors);

    std::vector<EntityId> dying;
    state.gather(dying, [](WorkerOutput& output) -> auto& { return output.dying; });
    if (has_late_expiries(world))
        std::erase_if(dying, [&](EntityId id) { return has_outlived(world, world.scene.slot_of(id)); });
    std::ranges::sort(dying, {}, resolve_order);
    for (const EntityId id : dying) die_if_due(world, state, id);

    if (world.tasks.in_use()) resolve_tasks(state);
    apply_periodic_effects(world, state);
    if (world.tasks.in_use()) review_tasks(state);
    run_timers(world);
    update_obstacles(world, state);
    carry_attached(world);
    world.cost_meter = nullptr;
}

}  // namespace hearsay
