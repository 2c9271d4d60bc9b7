#pragma once

#include <cmath>
#include <optional>

#include "rules/functions/descriptor.hpp"

// Functions of places, and of how two of them lie.
namespace hearsay::functions {

/// For a `place` of PositionExprType::point. Without a third operand, it is on the storey of `asker`.
Position ground_of_operands(const Node& place, Vec3 operands, const auto& terrain, Position asker) {
    return terrain.ground_at(at_height(operands.flat(), place.operand_count == 3 ? operands.z : asker.z));
}

/// What the queries of a node with a `position_type` share.
struct OfOnePlace {
    static void evidence(const auto& call) {
        call.why.read(call.node.position_type, call.node.name);
        if (call.has_entity()) call.why.add(call.beliefs.recall({call.entity()}));
    }
    static bool is_costly(const Node& node) {
        return node.position_type >= PositionExprType::likely && node.position_type <= PositionExprType::highest;
    }
};

/// The evaluator locates it for the query that it belongs to, and never asks its value.
template <>
struct Function<Op::place> : OfOnePlace {
    static constexpr FunctionInfo info{Signature{}, Context::general, Precision::exact};
    static constexpr auto range = any_value;
    static double on_beliefs(const Call& call) { fail_out_of_context(call.node); }
    static double on_truth(const Call& call) { fail_out_of_context(call.node); }
};

template <>
struct Function<Op::distance_to> : OfOnePlace {
    static constexpr FunctionInfo info{{"distance(PLACE)", {Arg::position}}, Context::with_me, Precision::float32};
    static Interval range(const auto& call) { return call.may_fit() ? not_negative : Interval{}; }
    static double on_beliefs(const auto& call) {
        const Position here = call.self().position;
        if (call.node.position_type == PositionExprType::home) return call.rules.metric(call.self().home, here);
        const std::optional<Position> there = call.beliefs.locate_about(call.node, call.operands, call.about);
        return there ? call.rules.metric(*there, here) : not_a_number;
    }
    static double on_truth(const auto& call) {
        const Slot me = call.my_slot();
        const std::optional<Position> there = call.truth.position_of(call.node, call.operands);
        return me != no_slot && there ? call.rules.metric(call.world.scene.position_of(me), *there) : not_a_number;
    }
};

/// `aim.x`, `aim.y` and `aim.z`. Node::name is the axis.
template <>
struct Function<Op::aim_coordinate> {
    static constexpr FunctionInfo info{Signature{}, Context::truth, Precision::float32};
    static double on_truth(const auto& call) {
        const std::optional<Position> aim = call.truth.position_of({.position_type = PositionExprType::aim}, {});
        return aim ? std::array{aim->x, aim->y, aim->z}.at(call.node.name) : not_a_number;
    }
};

/// The evaluator locates the two places, and then asks for `between`, on beliefs and on the truth alike.
struct OfTwoPlaces {
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const Call& call) { fail_out_of_context(call.node); }
    static double on_truth(const Call& call) { fail_out_of_context(call.node); }
};

template <>
struct Function<Op::distance_between> : OfTwoPlaces {
    static constexpr FunctionInfo info{
        {"distance(A, B)", {Arg::place, Arg::place}}, Context::general, Precision::float32};
    static constexpr auto range = zero_or_more;
    static double between(const auto& call) { return call.terrain.metric()(call.from, call.to); }
};

/// The compiler puts `me` before a lone place.
template <>
struct Function<Op::angle_to> : OfTwoPlaces {
    static constexpr FunctionInfo info{{"angle_to(X)", {Arg::place}}, Context::with_me, Precision::float32};
    static Interval range(const auto& /*call*/) { return {0, 180, true}; }
    static double between(const auto& call) {
        const Vec2 way = call.to - call.from;
        return exact::heading_degrees({dot(way, call.my_heading), std::abs(cross(way, call.my_heading))});
    }
};

template <>
struct Function<Op::clear> : OfTwoPlaces {
    static constexpr FunctionInfo info{{"clear(A, B)", {Arg::place, Arg::place}}, Context::general, Precision::exact};
    static constexpr auto range = zero_to_one;
    static constexpr auto is_costly = always_costly;
    static double between(const auto& call) { return call.terrain.line_of_sight(call.from, call.to); }
};

}  // namespace hearsay::functions
