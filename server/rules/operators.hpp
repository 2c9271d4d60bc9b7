#pragma once

#include <array>

#include "rules/expression.hpp"
#include "rules/functions/dispatch.hpp"

namespace hearsay {

/// The value of an operator or a math function.
template <class Number>
[[gnu::always_inline]] inline Number operate(Op op, Number a, Number b, Number c) {
    const auto number = [](bool truth) { return truth ? Number{1} : Number{0}; };
    switch (op) {
        case Op::negate:
            return -a;
        case Op::logical_not:
            return number(!is_true(a));
        case Op::add:
            return a + b;
        case Op::subtract:
            return a - b;
        case Op::multiply:
            return a * b;
        case Op::divide:
            return a / b;
        case Op::less:
            return number(a < b);
        case Op::less_equal:
            return number(a <= b);
        case Op::greater:
            return number(a > b);
        case Op::greater_equal:
            return number(a >= b);
        case Op::equal:
            return number(a == b);
        case Op::not_equal:
            return number(a < b || a > b);
        case Op::logical_and:
            return number(is_true(a) && is_true(b));
        case Op::logical_or:
            return number(is_true(a) || is_true(b));
        default:
            return functions::visit_math(op, std::array{a, b, c},
                                         [](auto function, const std::array<Number, 3>& operands) {
                                             return function.compute(operands[0], operands[1], operands[2]);
                                         });
    }
}

}  // namespace hearsay
