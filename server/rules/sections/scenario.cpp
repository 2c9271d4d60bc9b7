#include <algorithm>

#include "rules/builtin_actions.hpp"
#include "rules/sections/sections.hpp"

namespace hearsay::loading {
namespace {

Tick read_moment(const Value& time, const Draft& draft) {
    return draft.rules.ticks(draft.seconds(time, Times::finite).value_or(0));
}

void read_scripted_action(const Fields& fields, ScriptLine& line, Draft& draft) {
    fields.required("as");
    line.action = draft.performable(fields["do"]);
    line.target = draft.id<SpawnNameId>(Role::spawn_name, fields["target"]);
    line.to = draft.position_expr(fields["to"], scopes::script(true));
    if (line.action == builtin::move) {
        fields.at_most_one({"to", "target"}, true);
    } else if (line.action != none<ActionId>) {
        fields.forbid({"to"}, "goes only with 'do: move'");
    }
    if (needs_target(line.action)) fields.required("target");
}

ScriptLine read_script_line(const Value& body, Draft& draft) {
    const Fields fields = body.fields(keys_of("script_line"));
    ScriptLine line{.at = read_moment(fields.required("at"), draft),
                    .as = draft.id<SpawnNameId>(Role::spawn_name, fields["as"]),
                    .where = body.where()};
    fields.at_most_one({"do", "effects"}, true);
    if (fields["do"]) {
        read_scripted_action(fields, line, draft);
    } else if (fields["effects"]) {
        fields.forbid({"target", "to"}, "goes only with 'do'");
        line.effects = draft.effects(fields["effects"], scopes::script(static_cast<bool>(fields["as"])));
    }
    return line;
}

void read_during(const Value& during, Expectation& expectation, const Draft& draft) {
    if (!during.is(YamlNode::Type::list) || during.node().entries.size() != 2) {
        during.must_be("two times, as in [0s, 5s]");
        return;
    }
    const std::vector<Value> ends = during.list();
    const std::optional<double> from_s = draft.seconds(ends[0], Times::finite);
    const std::optional<double> to_s = draft.seconds(ends[1], Times::finite);
    if (!from_s || !to_s) return;
    if (*from_s > *to_s) during.error("'during' must not end before it starts");
    expectation.from = draft.rules.ticks(*from_s);
    expectation.to = draft.rules.ticks(*to_s);
}

Expectation read_expectation(const Value& body, Draft& draft) {
    const Fields fields = body.fields(keys_of("expectation"));
    Expectation expectation{
        .as = draft.id<SpawnNameId>(Role::spawn_name, fields["as"]),
        .that = draft.expression(fields.required("that"), scopes::expectation(static_cast<bool>(fields["as"]))),
        .where = (fields["that"] ? fields["that"] : body).where()};
    fields.at_most_one({"at", "by", "during"}, true);
    if (fields["at"]) expectation.from = expectation.to = read_moment(fields["at"], draft);
    if (fields["by"]) {
        expectation.mode = Expectation::Mode::sometime;
        expectation.to = read_moment(fields["by"], draft);
    }
    read_during(fields["during"], expectation, draft);
    return expectation;
}

}  // namespace

void read_scenario(const WorldFiles& world, Draft& draft) {
    Rulebook& rules = draft.rules;
    for (const Value& body : world.list("script")) rules.script.push_back(read_script_line(body, draft));
    std::ranges::stable_sort(rules.script, {}, &ScriptLine::at);
    for (const Value& body : world.list("expect")) rules.expectations.push_back(read_expectation(body, draft));
}

}  // namespace hearsay::loading
