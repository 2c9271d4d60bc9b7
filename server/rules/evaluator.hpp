#pragma once

#include "core/math/vec3.hpp"
#include "rules/operators.hpp"

// Runs a compiled expression. These are templates so that a hot EvalContext can compile them with direct calls.
namespace hearsay::evaluator {

template <class Context>
double value_of_operation(const Expression& expression, const Node& node, Context& context);

template <class Context>
[[gnu::always_inline]] inline double value_of(const Expression& expression, const Node& node, Context& context) {
    if (is_query(node.op) && node.operand_count == 0) return context.answer(node, {});
    return node.op == Op::constant ? node.value : value_of_operation(expression, node, context);
}

template <class Context>
std::optional<Position> place_of(const Expression& expression, const Node& place, Context& context) {
    std::array<float, 3> numbers{};
    for (size_t index = 0; index < place.operand_count; ++index)
        numbers[index] = static_cast<float>(value_of(expression, expression.operand(place, index), context));
    return context.locate(place, {numbers[0], numbers[1], numbers[2]});
}

template <class Context>
[[gnu::noinline]] double value_between(const Expression& expression, const Node& query, Context& context) {
    const std::optional<Position> from = place_of(expression, expression.operand(query, 0), context);
    const std::optional<Position> to =
        query.operand_count == 1 ? from : place_of(expression, expression.operand(query, 1), context);
    return from && to ? context.answer_between(query, *from, *to) : not_a_number;
}

template <class Context>
[[gnu::noinline]] double value_of_operation(const Expression& expression, const Node& node, Context& context) {
    const auto operand = [&](size_t index) {
        return index < node.operand_count ? value_of(expression, expression.operand(node, index), context) : 0.0;
    };
    switch (node.op) {
        case Op::logical_and:
            return is_true(operand(0)) && is_true(operand(1)) ? 1 : 0;
        case Op::logical_or:
            return is_true(operand(0)) || is_true(operand(1)) ? 1 : 0;
        case Op::choose:
            return operand(is_true(operand(0)) ? 1 : 2);
        case Op::same_entity: {
            const EntityId first = context.entity(node.subject);
            return first != invalid_entity && first == context.entity(node.second) ? 1 : 0;
        }
        default:
            if (node.op >= first_of_places) return value_between(expression, node, context);
            break;
    }
    const double a = operand(0), b = operand(1), c = operand(2);
    if (!is_query(node.op) && !context.works_in_32_bits(node)) return operate(node.op, a, b, c);
    const Vec3 point{static_cast<float>(a), static_cast<float>(b), static_cast<float>(c)};
    if (!is_query(node.op)) return operate(node.op, point.x, point.y, point.z);
    return context.answer(node, point);
}

template <class Context>
[[gnu::always_inline]] inline bool passes(const Expression& expression, const Test& test, Context& context) {
    const double left = value_of(expression, test.left, context);
    const double right = test.is_constant ? test.constant : value_of(expression, expression.nodes[test.right], context);
    return context.works_in_32_bits(test) ? test.passes(static_cast<float>(left), static_cast<float>(right))
                                          : test.passes(left, right);
}

template <class Context>
[[gnu::always_inline]] inline bool run(const TestSpan& span, Context& context) {
    TestIndex at = span.from;
    while (at > span.to) {
        const Test& test = span.tests[at - true_exit - 1];
        at = passes(*span.expression, test, context) ? test.if_passed : test.if_failed;
    }
    return at != false_exit;
}

}  // namespace hearsay::evaluator
