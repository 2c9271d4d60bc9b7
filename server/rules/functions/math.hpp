#pragma once

#include <cmath>

#include "rules/functions/descriptor.hpp"

// Functions of numbers alone. A call whose operands are all constants is folded as it is compiled.
namespace hearsay::functions {

template <>
struct Function<Op::abs> {
    static constexpr FunctionInfo info{{"abs(N)", {Arg::number}}, Context::everywhere, Precision::operands};
    static constexpr auto range = any_value;
    template <class Number>
    static Number compute(Number a, Number /*b*/, Number /*c*/) {
        return std::abs(a);
    }
};

template <>
struct Function<Op::min> {
    static constexpr FunctionInfo info{
        {"min(A, B)", {Arg::number, Arg::numbers}}, Context::everywhere, Precision::operands};
    static constexpr auto range = any_value;
    template <class Number>
    static Number compute(Number a, Number b, Number /*c*/) {
        return b < a || std::isnan(b) ? b : a;
    }
};

template <>
struct Function<Op::max> {
    static constexpr FunctionInfo info{
        {"max(A, B)", {Arg::number, Arg::numbers}}, Context::everywhere, Precision::operands};
    static constexpr auto range = any_value;
    template <class Number>
    static Number compute(Number a, Number b, Number /*c*/) {
        return b > a || std::isnan(b) ? b : a;
    }
};

template <>
struct Function<Op::clamp> {
    static constexpr FunctionInfo info{
        {"clamp(N, LOW, HIGH)", {Arg::number, Arg::number, Arg::number}}, Context::everywhere, Precision::operands};
    static constexpr auto range = any_value;
    template <class Number>
    static Number compute(Number value, Number low, Number high) {
        return Function<Op::min>::compute(Function<Op::max>::compute(value, low, Number{}), high, Number{});
    }
};

/// `evaluate` skips the operand that is not chosen.
template <>
struct Function<Op::choose> {
    static constexpr FunctionInfo info{
        {"if(CONDITION, A, B)", {Arg::number, Arg::number, Arg::number}}, Context::everywhere, Precision::operands};
    static constexpr auto range = any_value;
    template <class Number>
    static Number compute(Number condition, Number a, Number b) {
        return is_true(condition) ? a : b;
    }
};

}  // namespace hearsay::functions
