#pragma once

#include <cmath>

#include "core/math/exact_math.hpp"
#include "rules/expression.hpp"

namespace hearsay {

/// The value of an op that needs nothing but its operands' values.
template <class Number>
Number operate(Op op, Number a, Number b, Number c) {
    const auto number = [](bool truth) { return truth ? Number{1} : Number{0}; };
    const auto nan_min = [](Number x, Number y) { return y < x || std::isnan(y) ? y : x; };
    const auto nan_max = [](Number x, Number y) { return y > x || std::isnan(y) ? y : x; };
    switch (op) {
        case Op::negate:
            return -a;
        case Op::logical_not:
            return number(!is_true(a));
        case Op::abs:
            return std::abs(a);
        case Op::add:
            return a + b;
        case Op::subtract:
            return a - b;
        case Op::multiply:
            return a * b;
        case Op::divide:
            return a / b;
        case Op::min:
            return nan_min(a, b);
        case Op::max:
            return nan_max(a, b);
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
        case Op::clamp:
            return nan_min(nan_max(a, b), c);
        case Op::choose:
            return is_true(a) ? b : c;
        default:
            return not_a_number;
    }
}

}  // namespace hearsay
