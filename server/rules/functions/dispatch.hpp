#pragma once

#include <array>
#include <utility>

#include "rules/functions/activity.hpp"
#include "rules/functions/entities.hpp"
#include "rules/functions/math.hpp"
#include "rules/functions/memory.hpp"
#include "rules/functions/places.hpp"
#include "rules/functions/world.hpp"

// Finds the descriptor of an op at run time. An op that has no descriptor is a compile error here.
namespace hearsay::functions {

/// An array of `make(Function<op>{})` for each op from `first` up to `end`.
template <Op first, Op end, class Make>
constexpr auto make_table(Make make) {
    return [make]<size_t... offset>(std::index_sequence<offset...> /*offsets*/) {
        return std::array{make(Function<static_cast<Op>(raw(first) + offset)>{})...};
    }(std::make_index_sequence<raw(end) - raw(first)>{});
}

template <class Descriptor, class Visitor, class Argument>
auto visit_one(const Argument& argument) {
    return Visitor{}(Descriptor{}, argument);
}

/// Gives `visitor(Function<op>{}, argument)` through a jump table. The visitor is a lambda with no captures.
template <Op first, Op end, class Argument, class Visitor>
auto visit_between(Op op, const Argument& argument, Visitor /*visitor*/) {
    static constexpr auto table =
        make_table<first, end>([](auto function) { return &visit_one<decltype(function), Visitor, Argument>; });
    return table[raw(op) - raw(first)](argument);
}

template <class Operands, class Visitor>
auto visit_math(Op op, const Operands& operands, Visitor visitor) {
    return visit_between<first_function, first_query>(op, operands, visitor);
}

/// For the op of `call.node`.
template <class SomeCall, class Visitor>
auto visit_query(const SomeCall& call, Visitor visitor) {
    return visit_between<first_query, Op::end>(call.node.op, call, visitor);
}

}  // namespace hearsay::functions
