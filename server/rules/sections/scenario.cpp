#include <algorithm>

#include "rules/sections/sections.hpp"

namespace hearsay::loading {
namespace {

Tick read_moment(const Value& time, const RulesBuilder& builder) {
    return builder.rules.ticks(builder.seconds(time, TimeConstraint::finite).value_or(0));
}

void read_scripted_action(const Fields& fields, ScriptLine& line, RulesBuilder& builder) {
    fields.required("as");
    line.action = builder.performable(fields["do"]);
    line.target = builder.id<SpawnNameId>(SymbolKind::spawn_name, fields["target"]);
    line.to = builder.position_expr(fields["to"], scopes::script(true));
    if (line.action == none<ActionId>) return;
    const ActionTraits& traits = builder.rules.traits_of(line.action);
    if (traits.travels() || traits.aims) {
        fields.at_most_one({"to", "target"}, true);
    } else {
        fields.forbid({"to"}, "goes only with 'do: move', or an action that has 'aim: point'");
    }
    if (traits.needs_target) fields.required("target");
}

ScriptLine read_script_line(const Value& body, RulesBuilder& builder) {
    const Fields fields = body.fields(keys_of("script_line"));
    ScriptLine line{.at = read_moment(fields.required("at"), builder),
                    .as = builder.id<SpawnNameId>(SymbolKind::spawn_name, fields["as"]),
                    .where = body.where()};
    fields.at_most_one({"do", "effects"}, true);
    if (fields["do"]) {
        read_scripted_action(fields, line, builder);
    } else if (fields["effects"]) {
        fields.forbid({"target", "to"}, "goes only with 'do'");
        line.effects = builder.effects(fields["effects"], scopes::script(static_cast<bool>(fields["as"])));
    }
    return line;
}

void read_during(const Value& during, Expectation& expectation, const RulesBuilder& builder) {
    if (!during.is(YamlNode::Type::list) || during.node().entries.size() != 2) {
        during.must_be("two times, as in [0s, 5s]");
        return;
    }
    const std::vector<Value> ends = during.list();
    const std::optional<double> from_s = builder.seconds(ends[0], TimeConstraint::finite);
    const std::optional<double> to_s = builder.seconds(ends[1], TimeConstraint::finite);
    if (!from_s || !to_s) return;
    if (*from_s > *to_s) during.error("'during' must not end before it starts");
    expectation.from = builder.rules.ticks(*from_s);
    expectation.to = builder.rules.ticks(*to_s);
}

Expectation read_expectation(const Value& body, RulesBuilder& builder) {
    const Fields fields = body.fields(keys_of("expectation"));
    Expectation expectation{
        .as = builder.id<SpawnNameId>(SymbolKind::spawn_name, fields["as"]),
        .that = builder.expression(fields.required("that"), scopes::expectation(static_cast<bool>(fields["as"]))),
        .where = (fields["that"] ? fields["that"] : body).where()};
    fields.at_most_one({"at", "by", "during"}, true);
    if (fields["at"]) expectation.from = expectation.to = read_moment(fields["at"], builder);
    if (fields["by"]) {
        expectation.mode = Expectation::Mode::sometime;
        expectation.to = read_moment(fields["by"], builder);
    }
    read_during(fields["during"], expectation, builder);
    return expectation;
}

}  // namespace

void read_scenario(const WorldFiles& world, RulesBuilder& builder) {
    Rulebook& rules = builder.rules;
    for (const Value& body : world.list("script")) rules.script.push_back(read_script_line(body, builder));
    std::ranges::stable_sort(rules.script, {}, &ScriptLine::at);
    for (const Value& body : world.list("expect")) rules.expectations.push_back(read_expectation(body, builder));
}

}  // namespace hearsay::loading
