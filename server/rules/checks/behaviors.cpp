#include <algorithm>
#include <utility>

#include "rules/checks/checks.hpp"
#include "rules/checks/hierarchy.hpp"

namespace hearsay::loading {
namespace {

/// With a null `kind`, the hierarchy as written, before any `replace`.
Hierarchy behavior_hierarchy(const Rulebook& rules, const Kind* kind) {
    const std::string after = kind != nullptr ? ", after the 'replace' of " + in_quotes(kind->name) + "," : "";
    Hierarchy hierarchy{
        .members = "behaviors" + after,
        .relation = "do",
        .max_depth = max_behavior_depth,
        .too_deep = "behaviors" + after + " nest more than " + std::to_string(max_behavior_depth) + " deep from here",
        .largest = 100'000,
        .too_large = "a think could weigh over 100000 options from here; share fewer behaviors"};
    for (const Behavior& behavior : rules.behaviors) {
        Hierarchy::Part part{.name = behavior.name, .size = behavior.options.size()};
        for (const OptionId id : behavior.options) {
            const Option& option = rules.options[id];
            if (option.behavior == none<BehaviorId>) continue;
            part.uses.push_back(
                {raw(kind != nullptr ? kind->replace[option.behavior] : option.behavior), option.where});
        }
        hierarchy.parts.push_back(std::move(part));
    }
    if (kind == nullptr) return hierarchy;
    std::vector<size_t> roots;
    for (const BehaviorId root : {kind->behavior, kind->secondary})
        if (root != none<BehaviorId>) roots.push_back(raw(kind->replace[root]));
    hierarchy.roots = std::move(roots);
    return hierarchy;
}

bool replaces_any(const Kind& kind) {
    return std::ranges::any_of(kind.replace, [&](const BehaviorId& row) { return row != kind.replace.id_of(row); });
}

/// How long a smart object takes to use depends on its kind.
bool is_always_instant(const Action& action) {
    const ActionTraits& traits = action.traits;
    return traits.does_nothing || (traits.takes_effect() && !traits.uses_smart_object && action.duration == 0);
}

void check_option_fits(ReachedOption reached, const Kind& kind, bool is_secondary, RulesBuilder& builder) {
    const Option& option = builder.rules.options[reached.id];
    if (option.action == none<ActionId>) return;
    const std::string action = in_quotes(builder.rules.actions[option.action].name);
    const auto refuse = [&](const std::string& why) { builder.sink.error(option.where, action + why); };
    const ActionTraits& traits = builder.rules.traits_of(option);
    if (!reached.has_target() && traits.needs_target) refuse(" needs a 'target', in this option or in one above it");
    if (!reached.has_target() && (traits.travels() || traits.aims) && option.to.type == PositionExprType::absent)
        refuse(" needs a 'to' or a 'target'");
    if (is_secondary && !is_always_instant(builder.rules.actions[option.action]))
        refuse(" takes time, and a 'secondary' behavior can hold only instant actions");
    if (traits.steers() && !kind.steering && !builder.parents.contains(builder.rules.kinds.id_of(kind)))
        refuse(" needs 'steering', which " + in_quotes(kind.name) + " lacks");
}

}  // namespace

void check_behavior_nesting(RulesBuilder& builder) {
    if (!check_hierarchy(behavior_hierarchy(builder.rules, nullptr), builder.sink)) return;
    for (const Kind& kind : builder.rules.kinds)
        if (replaces_any(kind)) check_hierarchy(behavior_hierarchy(builder.rules, &kind), builder.sink);
}

void check_options_fit(RulesBuilder& builder) {
    for (const Kind& kind : builder.rules.kinds) {
        for (const ReachedOption reached : options_below(kind.behavior, kind, builder.rules))
            check_option_fits(reached, kind, false, builder);
        for (const ReachedOption reached : options_below(kind.secondary, kind, builder.rules))
            check_option_fits(reached, kind, true, builder);
    }
}

}  // namespace hearsay::loading
