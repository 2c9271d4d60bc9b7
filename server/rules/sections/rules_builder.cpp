#include "rules/sections/rules_builder.hpp"

#include <algorithm>
#include <limits>

#include "rules/functions/descriptor.hpp"
#include "rules/language/literals.hpp"

namespace hearsay::loading {

uint32_t RulesBuilder::index(SymbolKind role, const Value& name) const {
    constexpr uint32_t no_row = std::numeric_limits<uint32_t>::max();  // Every id's `none`, when narrowed.
    const std::optional<std::string_view> text = name.text("a name");
    if (!text) return no_row;
    const std::optional<uint32_t> found = names.row_of(role, *text);
    if (!found) name.error(names.unknown(role, *text));
    return found.value_or(no_row);
}

void RulesBuilder::refuse_row(const Value& cause) const {
    cause.error("a world can have at most 65534 names of this sort");
    sink.stop_on_errors();
}

std::optional<double> RulesBuilder::seconds(const Value& time, TimeConstraint allowed) const {
    if (!time) return std::nullopt;
    if (allowed != TimeConstraint::finite && time.is_word("forever")) return std::numeric_limits<double>::infinity();
    const std::optional<double> read = parse_time(time.node().text);
    const int longest_s = longest_ticks / rules.tick_rate;
    if (!read) {
        time.must_be(allowed == TimeConstraint::finite ? "a time such as 250ms, 5s, 2min or 1h"
                                                       : "a time such as 250ms, 5s, 2min or 1h, or 'forever'");
    } else if (*read > longest_s) {
        time.must_be("at most " + std::to_string(longest_s) + "s");
    } else if (allowed == TimeConstraint::positive_or_forever && *read < 0.001) {
        time.must_be("at least 1ms");
    } else {
        return read;
    }
    return std::nullopt;
}

Ticks RulesBuilder::ticks(const Value& time, TimeConstraint allowed, Ticks fallback) const {
    const std::optional<double> time_s = seconds(time, allowed);
    if (!time_s) return fallback;
    if (std::isinf(*time_s)) return forever;
    return rules.whole_ticks(*time_s);
}

template <class Result>
Result RulesBuilder::compile(const Value& text, const Scope& scope, Result (Compiler::*rule)(),
                             std::string_view expected) {
    const std::optional<std::string_view> written = text.text(expected);
    if (!written) return {};
    try {
        const std::string_view trimmed = written->substr(0, written->find_last_not_of(" \t\n") + 1);
        Compiler compiler(trimmed, {rules, names, limits}, scope, text.path_hash());
        return (compiler.*rule)();
    } catch (const ExpressionError& error) {
        sink.error(text.node().where(error.from, error.to), error.what());
        return {};
    }
}

void RulesBuilder::note_read(Subject subject) {
    if (subject.depends_on(Subject::Who::recalled)) concepts_read.insert(subject.concept_id());
}

void RulesBuilder::note_reads(const Expression& expression) {
    for (const Node& node : expression.nodes) {
        if (functions::has_argument(node, functions::Arg::concept_name) ||
            node.position_type == PositionExprType::where)
            concepts_read.insert(node.name_as<ConceptId>());
        if (is_function(node.op) && functions::info_of(node.op).context == functions::Context::synthesis)
            rules.uses.change = true;
        note_read(node.subject);
        note_read(node.second);
        if (node.op == Op::progress) rules.uses.progress = true;
    }
}

Expression RulesBuilder::expression(const Value& text, const Scope& scope) {
    Expression compiled = compile(text, scope, &Compiler::whole_expression, "an expression");
    note_reads(compiled);
    return compiled;
}

/// One word, such as `fast` or `5m`, is treated as a mistyped number, unless it is a stat or a function.
bool RulesBuilder::is_mistyped_number(const std::string& text) const {
    const bool is_one_word = text.find_first_of(" .(+-*/<>=", 1) == std::string::npos;
    const bool is_bare_function = std::ranges::count(bare_function_names(), text) > 0;
    return is_one_word && !is_bare_function && !names.find(SymbolKind::stat, text);
}

NumberOrExpression RulesBuilder::amount(const Value& value, Range range, double fallback, const Scope& scope) {
    if (!value) return {fallback};
    if (const std::string& text = value.node().text; parse_number(text) || is_mistyped_number(text))
        return {value.number(range).value_or(fallback)};
    Expression rule = compile(value, scope, &Compiler::whole_expression, "a number or an expression");
    note_reads(rule);
    if (rule.empty() || rule.root().op != Op::constant) return {fallback, std::move(rule)};
    const double folded = rule.root().value;
    if (folded >= range.low && folded <= range.high) return {folded};
    value.must_be("a number " + range_text(range));
    return {fallback};
}

NumberOrExpression RulesBuilder::time_amount(const Value& time, TimeConstraint allowed, Ticks if_varying,
                                             const Scope& scope) {
    if (!time) return {};
    // An expression that names nothing, such as `5 sec` or `1.5m`, is a mistyped time.
    const std::string& text = time.node().text;
    const bool is_figure = text.find_first_of("(+*/", 1) == std::string::npos && text.find("me.") == std::string::npos;
    if (parse_time(text) || is_mistyped_number(text) || (is_figure && text.find_first_of("0123456789.-") == 0))
        return {static_cast<double>(ticks(time, allowed, 0))};
    NumberOrExpression given = amount(time, {0, static_cast<double>(longest_ticks) / rules.tick_rate}, 0, scope);
    given.constant = given.rule.empty() ? rules.whole_ticks(given.constant) : if_varying;
    return given;
}

Expression RulesBuilder::place(const Value& text, const Scope& scope) {
    Expression compiled = compile(text, scope, &Compiler::whole_place, "an entity or a place, such as 'target'");
    note_reads(compiled);
    return compiled;
}

PositionExpr RulesBuilder::position_expr(const Value& text, const Scope& scope) {
    PositionExpr compiled = compile(text, scope, &Compiler::whole_position, "a place, such as home or 'point(3, 4)'");
    note_reads(compiled.place);
    return compiled;
}

Effects RulesBuilder::effects(const Value& list, const Scope& scope) {
    Effects compiled;
    for (const Value& line : list.list())
        compiled.push_back(line.is(YamlNode::Type::mapping) ? effect_group(line, scope) : effect_line(line, scope));
    return compiled;
}

Effect RulesBuilder::effect_line(const Value& line, const Scope& scope) {
    Effect effect = compile(line, scope, &Compiler::whole_effect, "an effect, such as me.life -= 1");
    effect.where = line.where();
    for (const Expression* part : effect.expressions()) note_reads(*part);
    if (effect.type == Effect::Type::spawn && !effect.reference.empty()) launched.insert(effect.kind);
    for (const Subject subject : {effect.subject, effect.agent, effect.owner, effect.about}) note_read(subject);
    for (const EmitArgument& argument : effect.arguments) {
        note_read(argument.entity);
        note_reads(argument.number);
    }
    if (effect.type == Effect::Type::tell && effect.topic == none<LabelId>)
        (effect.about.who == Subject::Who::absent ? concepts_read : concepts_planted).insert(effect.concept_id);
    if (effect.type == Effect::Type::emit) names.add(SymbolKind::event, effect.event, 0);
    if (effect.type == Effect::Type::remember) concepts_planted.insert(effect.concept_id);
    return effect;
}

Effect RulesBuilder::effect_group(const Value& body, Scope scope) {
    Effect group{.type = Effect::Type::group, .subject = {Subject::Who::me}};
    for (const Definition& entry : body.definitions()) {
        if (entry.name().find('(') == std::string::npos) continue;
        entry.key.error("YAML takes this effect for a mapping, because of its ': '; put it in quotes");
        return group;
    }
    const Fields fields = body.fields(keys_of("effect_group"));
    group.where = fields["each"] ? fields["each"].where() : fields["if"] ? fields["if"].where() : body.where();
    if (fields["each"]) {
        group.each = id<LabelId>(SymbolKind::group, fields["each"]);
        group.within_m = fields["within"].number(metres, infinity);
        if (fields["around"]) {
            if (Expression centre = place(fields["around"], scope); !centre.empty())
                group.set_centre(std::move(centre));
        } else if (!scope.has_me) {
            fields["within"].error("'within' needs a centre; give 'around', or add 'as' to this line");
        }
        group.angle_degrees = fields["angle"].number({0, 360}, 360);
        if (!scope.has_me) fields.forbid({"angle"}, "is about the facing of 'me'; add 'as' to this line");
        if (!fields["within"]) fields.forbid({"around"}, "needs 'within'");
        rules.uses.each = scope.has_other = true;
    } else {
        fields.forbid({"within", "around", "angle"}, "goes only with 'each'");
    }
    group.value = expression(fields["if"], scope);
    fields.at_most_one({"effects", "one_of"}, true);
    group.effects = effects(fields["effects"], scope);
    if (fields["one_of"]) read_outcomes(fields["one_of"], scope, group);
    return group;
}

void RulesBuilder::read_outcomes(const Value& list, const Scope& scope, Effect& group) {
    const auto implied = [&](const std::string& text) {
        const YamlNode node{.type = YamlNode::Type::scalar, .text = text, .outside_yaml = &group.where};
        return expression(list.holding(&node), scope);
    };
    group.draw = implied("random()");
    for (const Value& body : list.list()) {
        const Fields fields = body.fields(keys_of("outcome"));
        Effect outcome{.type = Effect::Type::group, .subject = {Subject::Who::me}, .where = body.where()};
        const size_t errors_before = sink.error_count();
        amount(fields["weight"], {0, 1e9}, 1, scope);  // Checks the range of a constant.
        outcome.weight = fields["weight"] && sink.error_count() == errors_before ? expression(fields["weight"], scope)
                                                                                 : implied("1");
        outcome.value = expression(fields["if"], scope);
        outcome.effects = effects(fields["effects"], scope);
        group.effects.push_back(std::move(outcome));
    }
    if (list.is(YamlNode::Type::nothing) || (list.is(YamlNode::Type::list) && group.effects.empty()))
        list.must_be("a list of outcomes, such as [{weight: 3, effects: [me.gold += 1]}, {weight: 1}]");
}

KindSet RulesBuilder::kinds(const Value& list) const {
    KindSet set;
    for (const Value& name : list.list()) {
        const auto label = id<LabelId>(SymbolKind::group, name);
        if (label == none<LabelId>) continue;
        for (const KindId kind : rules.labels[label].kinds.members()) set.add(kind);
    }
    return set;
}

ActionId RulesBuilder::performable(const Value& name) const {
    const auto action = id<ActionId>(SymbolKind::action, name);
    if (action == none<ActionId> || rules.traits_of(action).is_performed()) return action;
    name.error(in_quotes(name.node().text) + " can only be witnessed, as a key of 'synthesis'; nobody can do it");
    return none<ActionId>;
}

}  // namespace hearsay::loading
