#include <algorithm>
#include <functional>

#include "core/text/user_text.hpp"
#include "rules/sections/sections.hpp"

namespace hearsay::loading {
namespace {

enum class ConsiderationId : uint16_t {};
using NamedConsiderations = Table<ConsiderationId, Consideration>;

NamedConsiderations read_named_considerations(const WorldFiles& world, RulesBuilder& builder) {
    NamedConsiderations named;
    for (const Definition& entry : world.definitions("considerations")) {
        const ConsiderationId id =
            builder.add_row(named, read_consideration(entry.value, scopes::thought, builder), entry.key);
        named[id].name = entry.name();
        builder.names.add(SymbolKind::consideration, entry.name(), raw(id));
    }
    return named;
}

std::vector<Consideration> read_consider(const Value& list, const NamedConsiderations& named, const Scope& scope,
                                         RulesBuilder& builder) {
    std::vector<Consideration> considerations;
    for (const Value& entry : list.list()) {
        if (entry.is(YamlNode::Type::mapping)) {
            considerations.push_back(read_consideration(entry, scope, builder));
        } else if (const auto id = builder.id<ConsiderationId>(SymbolKind::consideration, entry);
                   id != none<ConsiderationId>) {
            considerations.push_back(named[id]);
            if (scope.has_candidate) considerations.back().cache = 0;
            // Two options that share a random consideration would otherwise always tie on it.
            number_random_calls(considerations.back().input, entry.path_hash());
        }
    }
    return considerations;
}

void read_ring(const Value& within, PositionQuery& query) {
    constexpr Range reach{0, 1000};
    if (!within.is(YamlNode::Type::list)) {
        query.far_m = within.number(reach, 0);
    } else if (const std::vector<float> ends = within.numbers(2, reach, "[near, far]"); !ends.empty()) {
        query.near_m = ends[0];
        query.far_m = ends[1];
        if (ends[0] > ends[1]) within.must_be("[near, far], with the smaller first");
    }
}

void read_to(const Value& to, const NamedConsiderations& named, Option& option, RulesBuilder& builder) {
    if (!to.is(YamlNode::Type::mapping)) {
        option.to = builder.position_expr(to, scopes::thought);
        if (option.to.type == PositionExprType::offset) builder.rules.uses.varying_speed = true;
        return;
    }
    const Fields fields = to.fields(keys_of("position_query"));
    Expression centre = builder.place(fields.required("around"), scopes::thought);
    const std::string text = "around: " + centre.text;
    option.to = {PositionExprType::query, std::move(centre), text};
    read_ring(fields.required("within"), option.query);
    option.query.gate = builder.expression(fields["if"], scopes::position_query);
    option.query.considerations = read_consider(fields["consider"], named, scopes::position_query, builder);
}

void read_do(const Value& value, Option& option, const RulesBuilder& builder) {
    const std::optional<std::string_view> name = value.text("the name of an action or a behavior");
    if (!name) return;
    if (builder.names.find(SymbolKind::action, *name)) {
        option.action = builder.performable(value);
    } else if (const auto behavior = builder.names.find(SymbolKind::behavior, *name)) {
        option.behavior = BehaviorId{*behavior};
    } else {
        std::vector<std::string> known = builder.names.names_of(SymbolKind::action);
        for (const Behavior& other : builder.rules.behaviors) known.push_back(other.name);
        value.error("no action or behavior is named " + in_quotes(*name) + suggestion(*name, known));
    }
}

/// A world that has a kind, a tag or a criterion named `me` keeps that.
bool is_me(const Value& name, const RulesBuilder& builder) {
    return name.is_word("me") && !builder.names.find(SymbolKind::label, "me");
}

void read_target(const Value& target, Option& option, RulesBuilder& builder) {
    if (!target) return;
    const std::vector<Value> names = target.is(YamlNode::Type::list) ? target.list() : std::vector{target};
    if (names.empty()) target.must_be("a name, or a name and 'me', as in [ally, me]");
    for (const Value& name : names) {
        if (is_me(name, builder)) {
            option.targets_me = true;
        } else if (option.target == none<LabelId>) {
            option.target = builder.id<LabelId>(SymbolKind::label, name);
        } else {
            name.error("'target' takes one name beside 'me'; give these a tag, or write a criterion");
        }
    }
    if (!option.targets_me || option.target != none<LabelId>) return;
    option.target = builder.rules.labels.find("me");
    if (option.target == none<LabelId>) option.target = builder.add_row(builder.rules.labels, Label{"me"}, target);
}

void read_option(const Value& body, const NamedConsiderations& named, Option& option, RulesBuilder& builder) {
    const Fields fields = body.fields(keys_of("option"));
    if (option.is_step) {
        fields.forbid({"weight", "commit", "cooldown"},
                      "does not go with a step; give it to the option that does the sequence");
        fields.at_most_one({"do", "wait"}, true);
        option.until = builder.expression(fields["until"], scopes::thought);
        option.wait = builder.ticks(fields["wait"], TimeConstraint::positive_or_forever, forever);
        if (fields["wait"]) option.action = builtin::idle;
    } else {
        fields.forbid({"until", "wait"}, "goes only with a step of a sequence, which is a behavior written as a list");
    }
    read_do(option.is_step ? fields["do"] : fields.required("do"), option, builder);
    read_target(fields["target"], option, builder);
    read_to(fields["to"], named, option, builder);
    option.gate = builder.expression(fields["if"], scopes::thought);
    NumberOrExpression weight = builder.amount(fields["weight"], {0, 1e9}, 1, scopes::thought);
    option.weight = weight.rule.empty() ? static_cast<float>(weight.constant) : infinity;
    option.weight_rule = std::move(weight.rule);
    option.pace = fields["pace"].number({0, 100}, 1);
    if (option.pace != 1) builder.rules.uses.varying_speed = true;
    option.considerations = read_consider(fields["consider"], named, scopes::thought, builder);
    option.commit = builder.ticks(fields["commit"], TimeConstraint::or_forever, 0);
    option.timeout = builder.ticks(fields["timeout"], TimeConstraint::positive_or_forever, forever);
    option.cooldown = builder.ticks(fields["cooldown"], TimeConstraint::or_forever, 0);
    if (fields["sight"]) option.sight = read_sight(fields["sight"].fields(keys_of("sight")), builder);
    option.pick_nearest = fields["pick"].choice({"random", "nearest"}) == 1U;
    option.within_m = fields["within"].number(metres, infinity);

    if (option.action == none<ActionId> && option.behavior == none<BehaviorId>) return;
    const ActionTraits& traits = builder.rules.traits_of(option);
    if (!traits.travels() && !traits.aims)
        fields.forbid({"to"}, "goes only with 'do: move', or an action that has 'aim: point'");
    if (option.targets_me && traits.needs_target) fields.forbid({"target"}, "cannot be 'me' for this action");
    if (!traits.runs_task()) fields.forbid({"pick"}, "goes only with 'do: work'");
    if (!traits.runs_task() && !traits.wanders())
        fields.forbid({"within"}, "goes only with 'do: work' and 'do: wander'");
}

}  // namespace

void read_options(const WorldFiles& world, std::span<const Value> bodies, RulesBuilder& builder) {
    Rulebook& rules = builder.rules;
    const NamedConsiderations named = read_named_considerations(world, builder);
    for (size_t index = 0; index < bodies.size(); ++index)
        read_option(bodies[index], named, rules.options.rows[index], builder);
    for (Behavior& behavior : rules.behaviors) {
        behavior.by_weight = behavior.options;
        std::ranges::stable_sort(behavior.by_weight, std::greater(),
                                 [&](OptionId option) { return rules.options[option].weight; });
    }
}

}  // namespace hearsay::loading
