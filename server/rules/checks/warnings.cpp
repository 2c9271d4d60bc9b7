#include <algorithm>
#include <set>

#include "rules/checks/checks.hpp"
#include "rules/checks/reachability_check.hpp"
#include "rules/checks/static_analyzer.hpp"

// Design warnings. Each reports a certain mistake, never something that is only suspicious.
namespace hearsay::loading {
namespace {

/// Why this kind can never choose the option, or an empty string.
std::string why_always_out(const Option& option, StaticAnalyzer& analyzer, const Rulebook& rules) {
    if (option.target != none<LabelId> && !option.targets_me && !analyzer.may_fit(option.target))
        return "nothing can be " + in_quotes(rules.labels[option.target].name) + " to a kind that has this behavior";
    if (!analyzer.may_hold(option.gate)) return "its 'if' is never true";
    if (option.action != none<ActionId> && !analyzer.may_hold(rules.actions[option.action].condition))
        return "the 'if' of " + in_quotes(rules.actions[option.action].name) + " is never true";
    return {};
}

bool names_target(const Expression& expression) {
    return std::ranges::any_of(expression.nodes, [](const Node& node) {
        return node.subject.depends_on(Subject::Who::target) || node.second.depends_on(Subject::Who::target);
    });
}

bool names_target(const Effect& effect) {
    bool named = false;
    for (const Expression* part : effect.expressions()) named = named || names_target(*part);
    for (const Subject subject : {effect.subject, effect.agent, effect.owner, effect.about})
        named = named || subject.depends_on(Subject::Who::target);
    for (const EmitArgument& argument : effect.arguments)
        named = named || argument.entity.depends_on(Subject::Who::target) || names_target(argument.number);
    for (const Effect& inner : effect.effects) named = named || names_target(inner);
    return named;
}

bool names_target(const Option& option, const Rulebook& rules) {
    bool named = false;
    for (const Expression* part : option.expressions()) named = named || names_target(*part);
    return named || (option.action != none<ActionId> && uses_target(rules.actions[option.action]));
}

/// Empty when nothing is wrong.
std::string fault_of(ReachedOption reached, StaticAnalyzer& analyzer, const Rulebook& rules) {
    const Option& option = rules.options[reached.id];
    const std::string name = "the option " + in_quotes(option.name);
    if (!reached.has_target() && names_target(option, rules))
        return name + " or its action uses 'target', but neither it nor an option above it has a 'target'";
    const std::string why = why_always_out(option, analyzer, rules);
    return why.empty() ? "" : name + " can never win: " + why;
}

bool always_scores_its_weight(const Option& option, const Rulebook& rules) {
    return rules.traits_of(option).cannot_fail && option.target == none<LabelId> && option.gate.empty() &&
           option.considerations.empty() && option.cooldown == 0 && option.timeout == forever &&
           option.weight_rule.empty();
}

void warn_of_outweighed_options(const Behavior& behavior, RulesBuilder& builder) {
    if (behavior.is_sequence) return;
    const Option* unbeatable = nullptr;
    for (const OptionId id : behavior.by_weight) {
        const Option& option = builder.rules.options[id];
        const std::string opening = "the option " + in_quotes(option.name) + " can never win: ";
        if (option.weight == 0) {
            builder.sink.warn(option.where, opening + "its weight is 0");
        } else if (unbeatable != nullptr) {
            builder.sink.warn(option.where, opening + in_quotes(unbeatable->name) +
                                                " is never out, and always scores at least as much");
        } else if (always_scores_its_weight(option, builder.rules)) {
            unbeatable = &option;
        }
    }
}

void warn_of_endless_steps(const Behavior& behavior, RulesBuilder& builder) {
    for (const OptionId id : behavior.options) {
        const Option& step = builder.rules.options[id];
        if (step.is_step && id != behavior.options.back() && step.action != none<ActionId> &&
            builder.rules.traits_of(step).is_endless() && step.until.empty() && step.wait == forever)
            builder.sink.warn(step.where, "the steps after this one are never reached, since " +
                                              in_quotes(builder.rules.actions[step.action].name) +
                                              " does not end; give it an 'until'");
    }
}

void judge_kind(const Kind& kind, StaticAnalyzer analyzer, ReachabilityCheck& reachability,
                const RulesBuilder& builder) {
    const Rulebook& rules = builder.rules;
    for (const Criterion& criterion : kind.criteria) {
        if (criterion.condition.empty()) continue;
        const LabelId label = kind.criteria.id_of(criterion);
        reachability.note(
            builder.criteria_at.at({rules.kinds.id_of(kind), label}),
            analyzer.may_fit(label) ? "" : "nothing can meet the criterion " + in_quotes(rules.labels[label].name));
    }
    for (const ReachedOption reached : options_below(kind.behavior, kind, rules))
        reachability.note(rules.options[reached.id].where, fault_of(reached, analyzer, rules));
    for (const ReachedOption reached : options_below(kind.secondary, kind, rules)) {
        const Option& option = rules.options[reached.id];
        std::string fault = fault_of(reached, analyzer, rules);
        if (fault.empty() && option.pace != 1)
            fault = "the 'pace' of " + in_quotes(option.name) + " has no effect under a 'secondary'";
        reachability.note(option.where, fault);
    }
}

void warn_of_tasks_without_spots(const Kind& object_kind, RulesBuilder& builder) {
    const Rulebook& rules = builder.rules;
    std::set<TaskId> opened;
    for (const TaskId first : object_kind.tasks) {
        for (TaskId id = first; id != none<TaskId> && opened.insert(id).second; id = rules.tasks[id].then) {
            const Label& role = rules.labels[rules.tasks[id].role];
            const auto admits_role = [&](const Spot& spot) {
                return std::ranges::any_of(role.kinds.members(),
                                           [&](KindId kind) { return rules.labels[spot.role].kinds.has(kind); });
            };
            if (std::ranges::none_of(object_kind.spots, admits_role))
                builder.sink.warn(object_kind.where, "nobody can do the task " + in_quotes(rules.tasks[id].name) +
                                                         " at " + in_quotes(object_kind.name) +
                                                         ": it has no spot for " + in_quotes(role.name));
        }
    }
}

/// A stat that the kind lacks and the bound reads, if the bound is then always 0.
std::optional<StatId> lack_that_zeroes(const Expression& bound, const Kind& kind) {
    const auto is_lacked = [&](const Node& node) { return node.op == Op::stat && !kind.stats[node.name_as<StatId>()]; };
    const auto lacked = std::ranges::find_if(bound.nodes, is_lacked);
    if (lacked == bound.nodes.end()) return std::nullopt;
    const auto query_interval = [&](const Node& node) { return is_lacked(node) ? Interval::exactly(0) : Interval{}; };
    return interval_of(bound, query_interval).may_hold() ? std::nullopt : std::optional(lacked->name_as<StatId>());
}

void warn_of_missing_bounds(const Kind& kind, RulesBuilder& builder) {
    const auto& stats = builder.rules.stats;
    for (const StatId bounded : kind.bounded) {
        for (const Expression* bound : {&stats[bounded].min_rule, &stats[bounded].max_rule}) {
            const std::optional<StatId> lacked = lack_that_zeroes(*bound, kind);
            if (!lacked) continue;
            builder.sink.warn(kind.where, in_quotes(kind.name) + " lacks the stat " + in_quotes(stats[*lacked].name) +
                                              ", so its " + in_quotes(stats[bounded].name) + " is bounded by 0");
        }
    }
}

void warn_of_idle_concepts(const std::set<ConceptId>& created, RulesBuilder& builder) {
    for (const Concept& row : builder.rules.concepts) {
        const ConceptId id = builder.rules.concepts.id_of(row);
        const std::string name = "the concept " + in_quotes(row.name);
        if (!created.contains(id)) {
            builder.sink.warn(row.where, "nothing creates " + name + ": no 'synthesis' remembers it");
        } else if (!builder.concepts_read.contains(id)) {
            builder.sink.warn(row.where, "nothing reads " + name + ", with remembers, remembers_here or where");
        }
    }
}

}  // namespace

bool uses_target(const Action& action) {
    return names_target(action.condition) ||
           std::ranges::any_of(action.effects, [](const Effect& effect) { return names_target(effect); });
}

void add_design_warnings(RulesBuilder& builder) {
    std::set<ConceptId> created = concepts_created(builder.rules);
    created.insert(builder.concepts_planted.begin(), builder.concepts_planted.end());
    warn_of_idle_concepts(created, builder);
    for (const Behavior& behavior : builder.rules.behaviors) {
        warn_of_outweighed_options(behavior, builder);
        warn_of_endless_steps(behavior, builder);
    }
    for (const Kind& kind : builder.rules.kinds) {
        if (builder.parents.contains(builder.rules.kinds.id_of(kind))) continue;
        warn_of_tasks_without_spots(kind, builder);
        warn_of_missing_bounds(kind, builder);
    }
    ReachabilityCheck reachability;
    for (const Kind& kind : builder.rules.kinds)
        judge_kind(kind, StaticAnalyzer(kind, builder.rules, created), reachability, builder);
    reachability.warn(builder.sink);
    warn_of_futile_writes(builder);
    warn_of_needless_walks(builder);
}

}  // namespace hearsay::loading
