#include <algorithm>

#include "sim/phases/phases.hpp"
#include "world/grid_update.hpp"

namespace hearsay {

void reset_action_counts(SimState& state) {
    state.actions_done.rows.assign(state.rules().actions.size(), 0);
    for (WorkerOutput& output : state.worker_outputs)
        if (output.cost_meter != nullptr) output.cost_meter->clear();
}

void begin_tick(SimState& state) {
    state.is_untouched = false;
    if (!std::exchange(state.world.tick_closed, false)) return;
    Scene& scene = state.world.scene;
    scene.events.clear();
    scene.despawns.clear();
    scene.ordered_outcomes.clear();
    scene.emissions.clear();
    scene.due_intents.clear();
    scene.statements.clear();
}

void end_tick(SimState& state) {
    World& world = state.world;
    for (const ActionResult& action_result : world.tick_events.action_results) {
        if (action_result.outcome.result == Result::done) ++state.actions_done[action_result.outcome.action];
        if (action_result.option == none<OptionId>) world.scene.ordered_outcomes.push_back(action_result.outcome);
    }
    std::ranges::stable_sort(world.scene.ordered_outcomes, {}, &Outcome::actor);

    state.gather(world.problem_reports, [](WorkerOutput& output) -> auto& { return output.results.problem_reports; });
    std::ranges::sort(world.problem_reports, {}, &ProblemReport::agent);
    for (const ProblemReport& problem_report : world.problem_reports) {
        ProblemCount& seen = state.problems[{problem_report.problem, problem_report.kind, problem_report.option}];
        seen = {seen.count + 1, raw(problem_report.agent)};
    }
    world.problem_reports.clear();
    world.tick_events = {};
    free_vacated_slots(world);
    world.tick_closed = state.is_untouched = true;
    world.scene.has_moved = false;
    ++world.scene.tick;
}

void add_counts(const SimState& state, SimCounters& counters) {
    const Rulebook& rules = state.rules();
    for (const Action& action : rules.actions)
        if (const ActionId id = rules.actions.id_of(action);
            state.actions_done[id] > 0 || (action.builtin_row == nullptr && action.traits.is_performed()))
            counters.actions[action.name] += state.actions_done[id];
    for (const auto& [problem_key, seen] : state.problems) {
        const auto [problem, kind, option] = problem_key;
        std::string path;
        if (option != none<OptionId>)
            path = rules.behaviors[rules.options[option].owner].name + "." + rules.options[option].name;
        ProblemCount& total = counters.problems[{problem, rules.kinds[kind].name, path}];
        total = {total.count + seen.count, seen.last_agent};
    }
}

}  // namespace hearsay
