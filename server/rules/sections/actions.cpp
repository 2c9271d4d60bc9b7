#include <algorithm>

#include "rules/sections/sections.hpp"
#include "rules/yaml/json_text.hpp"

namespace hearsay::loading {
namespace {

Action& declare_action(const std::string& name, const Value& cause, RulesBuilder& builder) {
    const Action action{.name = name, .activity_tag = activity_tag_for(name, cause, builder), .where = cause.where()};
    builder.names.add(SymbolKind::action, name, raw(builder.add_row(builder.rules.actions, action, cause)));
    return builder.rules.actions.rows.back();
}

/// Actions and behaviors share the names that `do` takes.
bool is_free_for_do(const Definition& entry, const RulesBuilder& builder) {
    const std::optional<uint16_t> action = builder.names.find(SymbolKind::action, entry.name());
    if (!action) return true;
    entry.key.error(in_quotes(entry.name()) +
                    (builder.rules.actions[ActionId{*action}].builtin_row != nullptr ? " is a built-in action"
                                                                                     : " is already an action") +
                    "; choose another name");
    return false;
}

void read_action_numbers(const Fields& fields, Action& action, RulesBuilder& builder) {
    const auto keep = [&]<class Number>(NumberOrExpression given, Number& constant, Expression& rule) {
        constant = static_cast<Number>(given.constant);
        rule = std::move(given.rule);
        if (!rule.empty()) action.varies = builder.rules.uses.varying_actions = true;
    };
    keep(builder.amount(fields["range"], metres, action.range_m, scopes::own("'range'")), action.range_m,
         action.range_rule);
    keep(builder.time_amount(fields["duration"], TimeConstraint::finite, 1, scopes::own("'duration'")), action.duration,
         action.duration_rule);
    keep(builder.time_amount(fields["cooldown"], TimeConstraint::or_forever, forever, scopes::own("'cooldown'")),
         action.cooldown, action.cooldown_rule);
    keep(builder.amount(fields["noise"], metres, 0, scopes::own("'noise'")), action.noise_m, action.noise_rule);
}

}  // namespace

ActivityTagId activity_tag_for(const std::string& name, const Value& cause, RulesBuilder& builder) {
    if (const auto known = builder.names.find(SymbolKind::doing, name)) return ActivityTagId{*known};
    const ActivityTagId activity_tag = builder.add_row(builder.rules.activity_tags, Named{name}, cause);
    builder.names.add(SymbolKind::doing, name, raw(activity_tag));
    return activity_tag;
}

void declare_builtin_actions(std::span<const BuiltinAction> rows, RulesBuilder& builder) {
    for (const BuiltinAction& row : rows) {
        const std::string name(row.name);
        if (builder.names.find(SymbolKind::action, name) || builder.rules.behaviors.find(name) != none<BehaviorId>)
            continue;
        Action& action = declare_action(name, Value(nullptr, "", builder.sink), builder);
        action.traits = row.traits;
        action.builtin_row = &row;
    }
}

PendingSections declare_activities(const WorldFiles& world, RulesBuilder& builder) {
    PendingSections bodies;
    for (const Definition& entry : world.definitions("actions")) {
        if (!is_free_for_do(entry, builder)) continue;
        declare_action(entry.name(), entry.key, builder);
        bodies.actions.push_back(entry.value);
    }
    std::vector<Definition> behaviors = world.definitions("behaviors");
    for (size_t index = 0; index < behaviors.size(); ++index) {
        is_free_for_do(behaviors[index], builder);
        builder.names.add(SymbolKind::behavior, behaviors[index].name(), index);
    }
    bodies.options = declare_behaviors(std::move(behaviors), builder);
    for (const Definition& entry : world.definitions("tasks")) {
        const Task task{.name = entry.name(),
                        .activity_tag = activity_tag_for(entry.name(), entry.key, builder),
                        .where = entry.key.where()};
        builder.add_row(builder.rules.tasks, task, entry.key);
        bodies.tasks.push_back(entry.value);
    }
    return bodies;
}

ActionId declare_felt_effects(const std::string& key, std::span<const KindSource> kinds, RulesBuilder& builder) {
    for (const KindSource& kind : kinds) {
        const Value given = kind.own.peek(key);
        if (!given) continue;
        if (builder.names.find(SymbolKind::action, key)) {
            given.error(in_quotes(key) +
                        " is witnessed as an action of that name, which this world has; rename the action");
            break;
        }
        Action& action = declare_action(key, given, builder);
        action.traits.cause = ActionTraits::Cause::periodic_effect;
        return builder.rules.actions.id_of(action);
    }
    return none<ActionId>;
}

std::string read_client(const Value& body) { return body.definitions().empty() ? "" : json_text(body.node()); }

void read_actions(std::span<const Value> bodies, RulesBuilder& builder) {
    for (size_t index = 0; index < bodies.size(); ++index) {
        const Fields fields = bodies[index].fields(keys_of("action"));
        Action& action = builder.rules.actions.rows[reserved_action_count + index];
        read_action_numbers(fields, action, builder);
        if (fields["range"]) builder.actions_with_range.insert(builder.rules.actions.id_of(action));
        action.traits.aims = fields["aim"].choice({"target", "point"}) == 1U;
        builder.rules.uses.aims |= action.traits.aims;
        action.traits.allows_steps = fields["while_moving"].flag(false);
        action.condition = builder.expression(fields["if"], scopes::thought);
        Scope of_effects = scopes::effects;
        of_effects.has_aim = action.traits.aims;
        action.effects = builder.effects(fields["effects"], of_effects);
        action.client = read_client(fields["client"]);
        action.external = fields["external"].flag(false);
        if (action.external) {
            action.timeout =
                std::max(builder.ticks(fields["timeout"], TimeConstraint::finite, builder.rules.ticks(2)), 1);
            fields.forbid({"effects"}, "cannot go with 'external: true', which leaves the effects to a host");
        } else {
            fields.forbid({"timeout"}, "of an action goes only with 'external: true'; an option has one of its own");
        }
    }
}

}  // namespace hearsay::loading
