#include "rules/sections/sections.hpp"

#include "rules/task_types/task_type.hpp"

namespace hearsay::loading {
namespace {

std::vector<TaskStep> read_steps(const Fields& task, const RulesBuilder& builder) {
    task.at_most_one({"duration", "steps"});
    std::vector<TaskStep> steps;
    for (const Value& step : task["steps"].list()) {
        const Fields fields = step.fields(keys_of("step"));
        steps.push_back({.at = builder.id<LabelId>(SymbolKind::group, fields["at"]),
                         .duration = builder.ticks(fields["duration"], TimeConstraint::finite, 0)});
    }
    if (steps.empty()) steps.push_back({.duration = builder.ticks(task["duration"], TimeConstraint::finite, 0)});
    return steps;
}

/// Tasks with a `type` open by themselves, so a smart object cannot open them.
TaskId read_spot_task(const Value& name, const RulesBuilder& builder) {
    const auto task = builder.id<TaskId>(SymbolKind::task, name);
    if (task != none<TaskId> && !builder.rules.tasks[task].type.empty())
        name.error(in_quotes(name.node().text) + " has a 'type', so it opens by itself and not at a place");
    return task;
}

}  // namespace

void read_tasks(std::span<const Value> bodies, RulesBuilder& builder) {
    std::vector<Task>& tasks = builder.rules.tasks.rows;
    for (size_t index = 0; index < bodies.size(); ++index) {
        const Value type = bodies[index].peek("type");
        if (type.choice(task_type_names())) tasks[index].type = type.node().text;
    }
    for (size_t index = 0; index < bodies.size(); ++index) {
        const Fields fields = bodies[index].fields(keys_of("task"));
        Task& task = tasks[index];
        task.role = builder.id<LabelId>(SymbolKind::group, fields.required("role"));
        task.effects = builder.effects(fields["effects"], scopes::effects);
        if (fields["type"]) {
            task.items = builder.id<LabelId>(SymbolKind::group, fields.required("items"));
            fields.forbid({"duration", "steps", "then"}, "goes only with a task at a place, which has no 'type'");
        } else {
            task.steps = read_steps(fields, builder);
            task.then = read_spot_task(fields["then"], builder);
            fields.forbid({"items"}, "goes only with 'type: return'");
        }
    }
}

void read_spots(const Fields& fields, Kind& kind, RulesBuilder& builder) {
    for (const Value& body : fields["spots"].list()) {
        const Fields written = body.fields(keys_of("spot"));
        Spot spot{.role = builder.id<LabelId>(SymbolKind::group, written.required("role")),
                  .at = written["at"].point().value_or(Vec2{}),
                  .prop = builder.id<KindId>(SymbolKind::kind, written["prop"]),
                  .prepare = builder.ticks(written["prepare"], TimeConstraint::finite, 0)};
        spot.prop_at = written["prop_at"].point().value_or(spot.at);
        if (!written["prop"]) written.forbid({"prop_at"}, "needs a 'prop'");
        if (spot.prop != none<KindId>) builder.rules.kinds[spot.prop].is_prop = true;
        kind.spots.push_back(spot);
    }
    for (const Value& name : fields["tasks"].list()) kind.tasks.push_back(read_spot_task(name, builder));
}

}  // namespace hearsay::loading
