#include "rules/checks/interval.hpp"

#include "rules/functions/dispatch.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace hearsay::loading {
namespace {

Interval negated(Interval a) { return {-a.high, -a.low, a.may_be_nan}; }

Interval added(Interval a, Interval b) {
    const Interval sum{a.low + b.low, a.high + b.high,
                       a.may_be_nan || b.may_be_nan || std::isnan(a.low + b.high) || std::isnan(a.high + b.low)};
    return std::isnan(sum.low) || std::isnan(sum.high) ? Interval{} : sum;
}

/// A product or a quotient, which is monotonic in each operand.
template <class Combine>
Interval at_corners(Interval a, Interval b, Combine combine) {
    const std::array corners{combine(a.low, b.low), combine(a.low, b.high), combine(a.high, b.low),
                             combine(a.high, b.high)};
    if (std::ranges::any_of(corners, [](double corner) { return std::isnan(corner); })) return {};
    const bool is_finite = std::isfinite(a.high - a.low) && std::isfinite(b.high - b.low);
    return {std::ranges::min(corners), std::ranges::max(corners), a.may_be_nan || b.may_be_nan || !is_finite};
}

Interval narrowed(Interval a) { return {static_cast<float>(a.low), static_cast<float>(a.high), a.may_be_nan}; }

Interval compared(Interval less, Interval greater, bool or_equal) {
    const bool may_hold = or_equal ? less.low <= greater.high : less.low < greater.high;
    const bool must_hold = or_equal ? less.high <= greater.low : less.high < greater.low;
    return Interval::truth(may_hold, !must_hold || less.may_be_nan || greater.may_be_nan);
}

Interval interval_after(Op op, Interval a, Interval b) {
    const bool may_equal = a.low <= b.high && b.low <= a.high, may_differ = a.low < b.high || b.low < a.high;
    const bool may_be_nan = a.may_be_nan || b.may_be_nan;
    switch (op) {
        case Op::negate:
            return negated(a);
        case Op::add:
            return added(a, b);
        case Op::subtract:
            return added(a, negated(b));
        case Op::multiply:
            return a.may_hold() && b.may_hold() ? at_corners(a, b, std::multiplies{}) : Interval{0, 0, true};
        case Op::divide:
            if (b.low <= 0 && b.high >= 0) return {};
            return a.may_hold() ? at_corners(a, b, std::divides{}) : Interval{0, 0, true};
        case Op::less:
            return compared(a, b, false);
        case Op::less_equal:
            return compared(a, b, true);
        case Op::greater:
            return compared(b, a, false);
        case Op::greater_equal:
            return compared(b, a, true);
        case Op::equal:
            return Interval::truth(may_equal, may_differ || may_be_nan);
        case Op::not_equal:
            return Interval::truth(may_differ, may_equal || may_be_nan);
        case Op::logical_not:
            return Interval::truth(a.may_fail(), a.may_hold());
        case Op::logical_and:
            return Interval::truth(a.may_hold() && b.may_hold(), a.may_fail() || b.may_fail());
        case Op::logical_or:
            return Interval::truth(a.may_hold() || b.may_hold(), a.may_fail() && b.may_fail());
        default:
            return {};
    }
}

}  // namespace

Interval interval_of(const Expression& expression, const QueryInterval& query_interval,
                     const QueryInterval& same_entity_interval) {
    std::vector<Interval> bounds;
    bounds.reserve(expression.nodes.size());
    for (const Node& node : expression.nodes) {
        const bool rounds = node.narrow_in_beliefs && node.op != Op::choose && !is_query(node.op);
        const auto operand = [&](size_t index) {
            if (index >= node.operand_count) return Interval{};
            return rounds ? narrowed(bounds[node.operands[index]]) : bounds[node.operands[index]];
        };
        if (node.op == Op::constant) {
            bounds.push_back(std::isnan(node.value) ? Interval{} : Interval::exactly(node.value));
        } else if (is_query(node.op)) {
            bounds.push_back(query_interval(node));
        } else if (node.op == Op::same_entity && same_entity_interval) {
            bounds.push_back(same_entity_interval(node));
        } else if (is_function(node.op)) {
            bounds.push_back(functions::visit_math(
                node.op, std::array{operand(0), operand(1), operand(2)},
                [](auto function, const std::array<Interval, 3>& operands) { return function.range(operands); }));
        } else {
            bounds.push_back(interval_after(node.op, operand(0), operand(1)));
        }
        if (rounds) bounds.back() = narrowed(bounds.back());
    }
    return bounds.empty() ? Interval::exactly(1) : bounds.back();
}

}  // namespace hearsay::loading
