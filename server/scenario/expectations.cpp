#include <algorithm>

#include "model/format.hpp"
#include "scenario/emitted.hpp"
#include "scenario/scenario.hpp"
#include "sim/api/lookup.hpp"
#include "sim/api/scripting.hpp"

namespace hearsay {
namespace {

/// The entities that a failure should explain: the `as`, or else up to two that the expression names.
std::vector<EntityId> concerned(const Expectation& expectation, const Simulation& simulation) {
    if (expectation.as != none<SpawnNameId>) return {entity_with_spawn_name(simulation, expectation.as)};
    constexpr size_t maximum = 2;
    std::vector<EntityId> ids;
    for (const Node& node : expectation.that.nodes) {
        if (node.subject.who != Subject::Who::named || ids.size() == maximum) continue;
        const EntityId id = entity_with_spawn_name(simulation, node.subject.name);
        if (std::ranges::find(ids, id) == ids.end()) ids.push_back(id);
    }
    return ids;
}

std::string indented(const std::string& text) {
    std::string lines;
    bool at_start = true;
    for (const char letter : text) {
        if (at_start && letter != '\n') lines += "  ";
        lines += letter;
        at_start = letter == '\n';
    }
    return lines;
}

std::string quoted(std::vector<Diagnostic> diagnostics, const Files& files) {
    files.quote(diagnostics);
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) {
        text += describe(diagnostic);
        if (!text.ends_with('\n')) text += '\n';
    }
    return text;
}

std::string describe_failure(const Simulation& simulation, const Expectation& expectation, EvalContext& truth,
                             Tick tick, const Files& files) {
    const Rulebook& rules = simulation.rules();
    const std::string time = format_number(rules.seconds(tick)) + " s";
    const std::string when = expectation.mode == Expectation::Mode::sometime ? "was never true by " : "is false at ";
    std::string text = quoted({{expectation.where, "`" + expectation.that.text + "` " + when + time}}, files);
    if (const std::string values = format_values(expectation.that, truth); !values.empty())
        text += "  at " + time + ": " + values + "\n";
    for (const EntityId id : concerned(expectation, simulation)) {
        if (simulation.scene().slot_of(id) == no_slot) text += "  " + simulation.name_of(id) + " is gone\n";
        const std::optional<why::Explanation> explanation = simulation.explain(id);
        if (explanation && !explanation->levels.empty()) text += "\n" + indented(why::describe(*explanation));
    }
    return text;
}

/// Adds a warning for each scripted action that failed on this tick.
void note_failed_actions(const Simulation& simulation, Tick tick, std::vector<Diagnostic>& warnings) {
    for (const Outcome& outcome : simulation.scene().ordered_outcomes) {
        if (outcome.result == Result::done || outcome.result == Result::interrupted) continue;
        const ScriptLine* cause = nullptr;
        for (const ScriptLine& line : simulation.rules().script)
            if (line.at <= tick && line.action == outcome.action &&
                entity_with_spawn_name(simulation, line.as) == outcome.actor)
                cause = &line;
        if (cause == nullptr) continue;
        std::string reason = "its target was gone, out of range or behind a wall";
        if (outcome.result == Result::unreachable) reason = "there was no way there";
        if (outcome.result == Result::refused) reason = "it was not possible then";
        if (outcome.result == Result::condition_failed) reason = "its `if` turned false";
        warnings.push_back({cause->where, "this scripted action failed: " + reason, Severity::warning});
    }
}

}  // namespace

ScenarioReport run_scenario(const WorldAsset& asset, const Files& files, const SimulationOptions& options) {
    Simulation simulation(asset, options);
    const Rulebook& rules = *asset.rules;
    Tick last = rules.script.empty() ? 0 : rules.script.back().at;
    std::vector<const Expectation*> open;
    for (const Expectation& expectation : rules.expectations) {
        last = std::max(last, expectation.to);
        open.push_back(&expectation);
        for (const EntityId id : concerned(expectation, simulation)) simulation.watch(id);
    }

    ScenarioReport report{.expectations = open.size(), .ticks = last + 1};
    std::vector<Diagnostic> script_faults;
    EmissionCounts emitted;
    for (Tick tick = 0; tick <= last; ++tick) {
        for (Diagnostic& fault : run_script(simulation)) script_faults.push_back(std::move(fault));
        simulation.tick();
        emitted.note(simulation.scene().emissions);
        note_failed_actions(simulation, tick, script_faults);
        std::erase_if(open, [&](const Expectation* expectation) {
            if (tick < expectation->from) return false;
            bool decided = false;
            with_true_state(simulation, expectation->as, [&](EvalContext& present) {
                EmittedEvalContext truth(present, emitted, expectation->that);
                const bool held = holds(expectation->that, truth);
                const bool always = expectation->mode == Expectation::Mode::always;
                decided = held != always || tick >= expectation->to;
                if (decided && !held)
                    report.failures.push_back(describe_failure(simulation, *expectation, truth, tick, files) +
                                              quoted(std::exchange(script_faults, {}), files));
            });
            return decided;
        });
    }
    return report;
}

}  // namespace hearsay
