#pragma once

#include <cmath>

#include "rules/functions/descriptor.hpp"

// Functions of numbers alone. A call whose operands are all constants is folded as it is compiled.
namespace hearsay::functions {

template <>
struct Function<Op::abs> {
    static constexpr FunctionInfo info{{"abs(N)", {Arg::number}}, Context::everywhere, Precision::operands};
    static Interval range(const std::array<Interval, 3>& operands) {
        const Interval a = operands[0];
        return {std::max({a.low, -a.high, 0.0}), std::max(a.high, -a.low), a.may_be_nan};
    }
    template <class Number>
    static Number compute(Number a, Number /*b*/, Number /*c*/) {
        return std::abs(a);
    }
};

template <>
struct Function<Op::min> {
    static constexpr FunctionInfo info{
        {"min(A, B)", {Arg::number, Arg::numbers}}, Context::everywhere, Precision::operands};
    static Interval range(const std::array<Interval, 3>& operands) {
        const Interval a = operands[0], b = operands[1];
        return {std::min(a.low, b.low), std::min(a.high, b.high), a.may_be_nan || b.may_be_nan};
    }
    template <class Number>
    static Number compute(Number a, Number b, Number /*c*/) {
        return b < a || std::isnan(b) ? b : a;
    }
};

template <>
struct Function<Op::max> {
    static constexpr FunctionInfo info{
        {"max(A, B)", {Arg::number, Arg::numbers}}, Context::everywhere, Precision::operands};
    static Interval range(const std::array<Interval, 3>& operands) {
        const Interval a = operands[0], b = operands[1];
        return {std::max(a.low, b.low), std::max(a.high, b.high), a.may_be_nan || b.may_be_nan};
    }
    template <class Number>
    static Number compute(Number a, Number b, Number /*c*/) {
        return b > a || std::isnan(b) ? b : a;
    }
};

template <>
struct Function<Op::clamp> {
    static constexpr FunctionInfo info{
        {"clamp(N, LOW, HIGH)", {Arg::number, Arg::number, Arg::number}}, Context::everywhere, Precision::operands};
    static Interval range(const std::array<Interval, 3>& operands) {
        return Function<Op::min>::range({Function<Op::max>::range(operands), operands[2]});
    }
    template <class Number>
    static Number compute(Number value, Number low, Number high) {
        return Function<Op::min>::compute(Function<Op::max>::compute(value, low, Number{}), high, Number{});
    }
};

template <>
struct Function<Op::sqrt> {
    static constexpr FunctionInfo info{{"sqrt(N)", {Arg::number}}, Context::everywhere, Precision::operands};
    static Interval range(const std::array<Interval, 3>& operands) {
        const Interval a = operands[0];
        return {std::sqrt(std::max(a.low, 0.0)), std::sqrt(std::max(a.high, 0.0)), a.may_be_nan || a.low < 0};
    }
    template <class Number>
    static Number compute(Number a, Number /*b*/, Number /*c*/) {
        return a < 0 ? not_a_number : std::sqrt(a);
    }
};

template <>
struct Function<Op::pow> {
    static constexpr FunctionInfo info{
        {"pow(N, POWER)", {Arg::number, Arg::number}}, Context::everywhere, Precision::operands};
    static Interval range(const std::array<Interval, 3>& /*operands*/) { return {}; }
    template <class Number>
    static Number compute(Number base, Number power, Number /*c*/) {
        return static_cast<Number>(exact::pow64(base, power));
    }
};

template <>
struct Function<Op::floor> {
    static constexpr FunctionInfo info{{"floor(N)", {Arg::number}}, Context::everywhere, Precision::operands};
    static Interval range(const std::array<Interval, 3>& operands) {
        const Interval a = operands[0];
        return {std::floor(a.low), std::floor(a.high), a.may_be_nan};
    }
    template <class Number>
    static Number compute(Number a, Number /*b*/, Number /*c*/) {
        return std::floor(a);
    }
};

/// It has the sign of the divisor, so that an angle wraps. `fmod` never rounds, so it is the same in every C library.
template <>
struct Function<Op::mod> {
    static constexpr FunctionInfo info{
        {"mod(N, DIVISOR)", {Arg::number, Arg::number}}, Context::everywhere, Precision::operands};
    static Interval range(const std::array<Interval, 3>& operands) {
        return {std::min(operands[1].low, 0.0), std::max(operands[1].high, 0.0), true};
    }
    template <class Number>
    static Number compute(Number a, Number divisor, Number /*c*/) {
        Number rest = std::fmod(a, divisor);
        if (rest != 0 && (rest < 0) != (divisor < 0)) rest += divisor;
        return rest == divisor || rest == 0 ? 0 : rest;
    }
};

/// `evaluate` skips the operand that is not chosen.
template <>
struct Function<Op::choose> {
    static constexpr FunctionInfo info{
        {"if(CONDITION, A, B)", {Arg::number, Arg::number, Arg::number}}, Context::everywhere, Precision::operands};
    static Interval range(const std::array<Interval, 3>& operands) {
        const auto [condition, a, b] = operands;
        if (!condition.may_hold()) return b;
        if (!condition.may_fail()) return a;
        return {std::min(a.low, b.low), std::max(a.high, b.high), a.may_be_nan || b.may_be_nan};
    }
    template <class Number>
    static Number compute(Number condition, Number a, Number b) {
        return is_true(condition) ? a : b;
    }
};

}  // namespace hearsay::functions
