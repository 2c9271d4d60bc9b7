#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <set>

#include "core/math/random.hpp"
#include "rules/checks/interval.hpp"
#include "rules/sample_worlds.hpp"

namespace hearsay {
namespace {

constexpr std::array<double, 4> stat_values{2.5F, -3, 0, not_a_number};

/// Stats a to d have `stat_values`, the target is nobody, and any other question gives the sum of its operands.
class FixedEvalContext final : public EvalContext {
public:
    EntityId entity(Subject subject) override { return subject.who == Subject::Who::me ? EntityId{1} : invalid_entity; }
    double answer(const Node& query, Vec3 operands) override {
        return query.op == Op::stat ? stat_values.at(query.name) : operands.x + operands.y;
    }
};

const Rulebook& expression_rules() {
    static const Rulebook rules = rules_of(
        "stats: {a: , b: , c: , d: }\nconcepts: {fear: }\nkinds: {dire-wolf: }\nspawn: [{kind: dire-wolf, name: "
        "count}]");
    return rules;
}

Effect effect_of(const std::string& text) { return compile_effects(std::array{text}, expression_rules(), {}).at(0); }
Expression compiled(const std::string& text) { return effect_of("me.a = " + text).value; }

double value_of(const Expression& expression) {
    FixedEvalContext eval_context;
    return evaluate(expression, eval_context);
}

/// A random expression, written with only the brackets that precedence needs, and its value worked out directly.
struct Sample {
    enum Binding : uint8_t { any, disjunction, conjunction, negation, comparison, sum, product, term };

    std::string text;
    double value = 0;
    int binding = term;

    std::string at_least(int needed) const { return binding >= needed ? text : "(" + text + ")"; }
    bool is_met() const { return value != 0 && !std::isnan(value); }
};

Sample joined(const Sample& a, const std::string& symbol, const Sample& b, int binding, double value) {
    const int left = binding == Sample::comparison ? binding + 1 : binding;
    return {a.at_least(left) + symbol + b.at_least(binding + 1), value, binding};
}

Sample random_sample(RandomKey key, int depth) {
    const uint32_t leaf = key.with(0).below(8);
    if (depth == 0 && leaf < 4) return {"me." + std::string(1, static_cast<char>('a' + leaf)), stat_values.at(leaf)};
    if (depth == 0) return {std::to_string(leaf - 4), static_cast<double>(leaf - 4)};
    const auto part = [&](int which) {
        return random_sample(key.with(which), depth - 1 - (which > 1 && depth > 1 ? leaf % 2 : 0));
    };
    const Sample a = part(1);
    const Sample b = part(2);
    const bool unordered = std::isunordered(a.value, b.value);
    switch (key.below(17)) {
        case 0:
            return joined(a, "+", b, Sample::sum, a.value + b.value);
        case 1:
            return joined(a, "-", b, Sample::sum, a.value - b.value);
        case 2:
            return joined(a, " * ", b, Sample::product, a.value * b.value);
        case 3:
            return joined(a, " / ", b, Sample::product, a.value / b.value);
        case 4:
            return joined(a, "<", b, Sample::comparison, a.value < b.value);
        case 5:
            return joined(a, " <= ", b, Sample::comparison, a.value <= b.value);
        case 6:
            return joined(a, " > ", b, Sample::comparison, a.value > b.value);
        case 7:
            return joined(a, ">=", b, Sample::comparison, a.value >= b.value);
        case 8:
            return joined(a, " == ", b, Sample::comparison, a.value == b.value);
        case 9:
            return joined(a, " != ", b, Sample::comparison, !unordered && a.value != b.value);
        case 10:
            return joined(a, " and ", b, Sample::conjunction, a.is_met() && b.is_met());
        case 11:
            return joined(a, " or ", b, Sample::disjunction, a.is_met() || b.is_met());
        case 12:
            return {"not " + a.at_least(Sample::negation), a.is_met() ? 0.F : 1.F, Sample::negation};
        case 13:
            return {"-" + a.at_least(Sample::term), -a.value};
        case 14:
            return {"min(" + a.text + ", " + b.text + ")", unordered ? not_a_number : std::min(a.value, b.value)};
        case 15:
            return {"abs(" + a.text + ")", std::abs(a.value)};
        default:
            return {"if(" + a.text + ", " + b.text + ", 7)", a.is_met() ? b.value : 7};
    }
}

TEST(Expressions, CompiledValuesEqualDirectOnesAndLieWithinTheirBounds) {
    const loading::QueryInterval around_the_stat = [](const Node& node) {
        const double value = stat_values.at(node.name);
        return std::isnan(value) ? loading::Interval{0, 1, true} : loading::Interval{value - 1, value, false};
    };
    for (int trial = 0; trial < 3000; ++trial) {
        const Sample sample = random_sample(RandomKey(11).with(trial), 1 + trial % 4);
        const Expression expression = compiled(sample.text);
        ASSERT_THAT(value_of(expression), testing::NanSensitiveDoubleEq(sample.value)) << sample.text;
        const loading::Interval bounds = loading::interval_of(expression, around_the_stat);
        ASSERT_TRUE(std::isnan(sample.value) ? bounds.may_be_nan
                                             : bounds.low <= sample.value && sample.value <= bounds.high)
            << sample.text;
    }
}

TEST(Expressions, LiteralsFunctionsAndEntitiesHaveTheirValues) {
    const std::vector<std::pair<std::string, double>> cases{
        {"2min + 500ms + 1h", 3720.5F},
        {"1e2 + .5 + 2e-1*5", 101.5F},
        {"true + TRUE + false", 2},
        {"max(1, me.a, 2, me.b)", 2.5F},
        {"clamp(me.a, 0, 1)", 1},
        {"clamp(me.b, 0, 1)", 0},
        {"me == me", 1},
        {"target == target", 0},
        {"target != me", 1},
        {"me.a-me.b", 5.5F},
        {"distance(point(1, me.a))", 3.5F},
        {"remembers_here(fear, 1 + 3)", 4},
    };
    for (const auto& [text, value] : cases) EXPECT_EQ(value_of(compiled(text)), value) << text;
    EXPECT_TRUE(std::isnan(value_of(compiled("clamp(me.d, 0, 1)"))));
}

TEST(Expressions, ConstantsAreFoldedAndNodesKeepTheirText) {
    const Expression expression = compiled("(1 + 2) * 3 < me.a");
    std::vector<std::string> stretches;
    stretches.reserve(expression.nodes.size());
    for (const Node& node : expression.nodes)
        stretches.push_back(expression.text.substr(node.text_from, node.text_to - node.text_from));
    EXPECT_THAT(stretches, testing::ElementsAre("(1 + 2) * 3", "me.a", "(1 + 2) * 3 < me.a"));
}

TEST(Expressions, ArgumentsChooseAmongAFunctionsForms) {
    EXPECT_EQ(compiled("distance(count)").root().op, Op::distance);
    EXPECT_EQ(compiled("count(dire-wolf) + count.x").nodes[0].op, Op::count);
    EXPECT_EQ(compiled("distance(home)").root().position_type, PositionExprType::home);
    EXPECT_EQ(compiled("doing(idle)").root().op, Op::doing);
    EXPECT_EQ(compiled("doing(target, flee)").root().name_as<ActionId>(), builtin::flee);
    EXPECT_EQ(compiled("remembers(fear)").root().subject.who, Subject::Who::absent);
    EXPECT_EQ(compiled("ray(wall, 45)").root().name_as<LabelId>(), none<LabelId>);
}

TEST(Expressions, OnlyWhatDependsOnTheTargetIsPerTarget) {
    for (const char* text : {"1 + target.a", "me == target", "abs(random())", "remembers_here(fear, distance(target))"})
        EXPECT_TRUE(compiled(text).root().per_target) << text;
    EXPECT_FALSE(compiled("me.a + hour + remembers(fear)").root().per_target);
}

TEST(Expressions, EachRandomCallHasItsOwnNumberWhateverElseIsEdited) {
    const auto sites = [](const std::string& other_behavior) {
        const Rulebook rules =
            rules_of("considerations: {whim: {input: random() + random()}}\nbehaviors: {" + other_behavior +
                     "b: {o: {do: idle, consider: [whim]}, p: {do: idle, consider: [whim, {input: random()}]}}}");
        std::set<uint16_t> numbers;
        for (const Option& option : rules.options)
            for (const Consideration& consideration : option.considerations)
                for (const Node& node : consideration.input.nodes)
                    if (node.op == Op::random) numbers.insert(node.name);
        return numbers;
    };
    EXPECT_EQ(sites("").size(), 5U);
    EXPECT_EQ(sites(""), sites("a: {o: {do: idle, if: random()}}, "));
}

TEST(Effects, EachFormCompiles) {
    EXPECT_EQ(effect_of("target.b += 1").type, Effect::Type::add);
    EXPECT_EQ(effect_of("target.b-=1").type, Effect::Type::subtract);
    EXPECT_EQ(effect_of("target.b = 1").stat, StatId{1});
    EXPECT_EQ(effect_of("remove(count)").subject.who, Subject::Who::named);
    EXPECT_EQ(effect_of("spawn(dire-wolf)").type, Effect::Type::spawn);
    EXPECT_EQ(effect_of("announce(me)").type, Effect::Type::announce);
    EXPECT_EQ(effect_of("reveal(me, target)").agent.who, Subject::Who::target);
    EXPECT_EQ(value_of(effect_of("teleport(me, min(1, 2), me.b)").y), -3);
}

TEST(Effects, OneTypedAtRunTimeGetsTheSameErrors) {
    try {
        compile_effects(std::vector<std::string>{"me.a = 1", "remove(cuont)"}, expression_rules(), {});
        FAIL();
    } catch (const InputError& error) {
        EXPECT_EQ(listed(error.diagnostics()), "effects:2:8: no entity is named 'cuont'; did you mean 'count'?");
    }
}

}  // namespace
}  // namespace hearsay
