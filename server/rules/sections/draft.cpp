#include "rules/sections/draft.hpp"

#include <algorithm>
#include <limits>

#include "rules/language/literals.hpp"

namespace hearsay::loading {
namespace {

/// So that two times can be added in a Ticks.
constexpr int longest_ticks = 1'000'000'000;

}  // namespace

uint16_t Draft::index(Role role, const Value& name) const {
    constexpr uint16_t no_row = std::numeric_limits<uint16_t>::max();
    const std::optional<std::string_view> text = name.text("a name");
    if (!text) return no_row;
    const std::optional<uint16_t> found = names.find(role, *text);
    if (!found) name.error(names.unknown(role, *text));
    return found.value_or(no_row);
}

void Draft::refuse_row(const Value& cause) const {
    cause.error("a world can have at most 65534 names of this sort");
    findings.stop_on_errors();
}

std::optional<double> Draft::seconds(const Value& time, Times allowed) const {
    if (!time) return std::nullopt;
    if (allowed != Times::finite && time.is_word("forever")) return std::numeric_limits<double>::infinity();
    const std::optional<double> read = parse_time(time.node().text);
    const int longest_s = longest_ticks / rules.tick_rate;
    if (!read) {
        time.must_be(allowed == Times::finite ? "a time such as 250ms, 5s, 2min or 1h"
                                              : "a time such as 250ms, 5s, 2min or 1h, or 'forever'");
    } else if (*read > longest_s) {
        time.must_be("at most " + std::to_string(longest_s) + "s");
    } else if (allowed == Times::positive_or_forever && *read < 0.001) {
        time.must_be("at least 1ms");
    } else {
        return read;
    }
    return std::nullopt;
}

Ticks Draft::ticks(const Value& time, Times allowed, Ticks fallback) const {
    const std::optional<double> time_s = seconds(time, allowed);
    if (!time_s) return fallback;
    if (std::isinf(*time_s)) return forever;
    return std::max(rules.ticks(*time_s), *time_s > 0 ? 1 : 0);
}

template <class Result>
Result Draft::compile(const Value& text, const Scope& scope, Result (Compiler::*rule)(), std::string_view expected) {
    const std::optional<std::string_view> written = text.text(expected);
    if (!written) return {};
    try {
        const std::string_view trimmed = written->substr(0, written->find_last_not_of(" \t\n") + 1);
        Compiler compiler(trimmed, {rules, names, limits}, scope, text.path_hash());
        return (compiler.*rule)();
    } catch (const ExpressionError& error) {
        findings.error(text.node().where(error.from, error.to), error.what());
        return {};
    }
}

void Draft::note_reads(const Expression& expression) {
    for (const Node& node : expression.nodes)
        if (node.op == Op::remembers || node.op == Op::remembers_here || node.place == PlaceType::where)
            concepts_read.insert(node.name_as<ConceptId>());
}

Expression Draft::expression(const Value& text, const Scope& scope) {
    Expression compiled = compile(text, scope, &Compiler::whole_expression, "an expression");
    note_reads(compiled);
    return compiled;
}

Place Draft::place(const Value& text, const Scope& scope) {
    Place compiled = compile(text, scope, &Compiler::whole_place, "a place, such as home or 'point(3, 4)'");
    if (compiled.type == PlaceType::where) concepts_read.insert(ConceptId{compiled.name});
    note_reads(compiled.x);
    note_reads(compiled.y);
    return compiled;
}

Effects Draft::effects(const Value& list, const Scope& scope) {
    Effects compiled;
    for (const Value& line : list.list()) {
        compiled.push_back(compile(line, scope, &Compiler::whole_effect, "an effect, such as me.life -= 1"));
        note_reads(compiled.back().value);
        note_reads(compiled.back().y);
    }
    return compiled;
}

KindSet Draft::kinds(const Value& list) const {
    KindSet set;
    for (const Value& name : list.list()) {
        const auto label = id<LabelId>(Role::group, name);
        if (label == none<LabelId>) continue;
        for (const KindId kind : rules.labels[label].kinds.members()) set.add(kind);
    }
    return set;
}

ActionId Draft::performable(const Value& name) const {
    const auto action = id<ActionId>(Role::action, name);
    if (action != builtin::seen && action != builtin::death) return action;
    name.error(in_quotes(name.node().text) + " can only be witnessed, as a key of 'synthesis'; nobody can do it");
    return none<ActionId>;
}

}  // namespace hearsay::loading
