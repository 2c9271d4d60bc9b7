#pragma once

#include <cmath>
#include <optional>

#include "rules/functions/descriptor.hpp"
#include "rules/functions/entities.hpp"

// Functions of places, and of how two of them lie.
namespace hearsay::functions {

/// For a `place` of PositionExprType::point. Without a third operand, it is on the storey of `asker`.
Position ground_of_operands(const Node& place, Vec3 operands, const auto& terrain, Position asker) {
    return terrain.ground_at(at_height(operands.flat(), place.operand_count == 3 ? operands.z : asker.z));
}

/// For a `place` of PositionExprType::offset. It is as far out as a body can slide, so it is never beyond a wall.
std::optional<Position> offset_from(Position origin, Vec2 heading, Vec3 operands, const auto& terrain, float radius_m) {
    constexpr float longest_m = 1000;
    const Vec2 step = heading * operands.x + Vec2{-heading.y, heading.x} * operands.y;
    if (!(length_squared(step) <= square(longest_m))) return std::nullopt;
    return terrain.slide(origin, step, radius_m);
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

/// `aim.x`, `candidate.y` and so on. Node::name is the axis.
template <>
struct Function<Op::place_coordinate> {
    static constexpr FunctionInfo info{Signature{}, Context::general, Precision::float32};
    static constexpr auto range = any_value;
    static constexpr auto evidence = no_evidence;
    static double along(std::optional<Position> place, size_t axis) {
        return place ? std::array{place->x, place->y, place->z}.at(axis) : not_a_number;
    }
    static double on_beliefs(const auto& call) { return along(call.beliefs.candidate, call.node.name); }
    static double on_truth(const auto& call) { return along(call.truth.position_of(call.node, {}), call.node.name); }
};

/// The evaluator locates the places, and then asks for `between`, on beliefs and on the truth alike.
struct OfPlaces {
    static constexpr auto evidence = no_evidence;
    static double on_beliefs(const Call& call) { fail_out_of_context(call.node); }
    static double on_truth(const Call& call) { fail_out_of_context(call.node); }
};

template <>
struct Function<Op::on_place> : OfPlaces {
    static constexpr FunctionInfo info{
        {"on(PLACE, TERRAIN)", {Arg::place, Arg::terrain}}, Context::general, Precision::exact};
    static constexpr auto range = zero_to_one;
    static double between(const auto& call) {
        return Function<Op::on>::is_named(call.terrain.terrain_at(call.from), call);
    }
};

template <>
struct Function<Op::distance_between> : OfPlaces {
    static constexpr FunctionInfo info{
        {"distance(A, B)", {Arg::place, Arg::place}}, Context::general, Precision::float32};
    static constexpr auto range = zero_or_more;
    static double between(const auto& call) { return call.terrain.metric()(call.from, call.to); }
};

/// The compiler puts `me` before a lone place.
template <>
struct Function<Op::angle_to> : OfPlaces {
    static constexpr FunctionInfo info{{"angle_to(X)", {Arg::place}}, Context::with_me, Precision::float32};
    static Interval range(const auto& /*call*/) { return {0, 180, true}; }
    static double between(const auto& call) {
        const Vec2 way = call.to - call.from;
        return exact::heading_degrees({dot(way, call.my_heading), std::abs(cross(way, call.my_heading))});
    }
};

template <>
struct Function<Op::clear> : OfPlaces {
    static constexpr FunctionInfo info{{"clear(A, B)", {Arg::place, Arg::place}}, Context::general, Precision::exact};
    static constexpr auto range = zero_to_one;
    static constexpr auto is_costly = always_costly;
    static double between(const auto& call) { return call.terrain.line_of_sight(call.from, call.to); }
};

}  // namespace hearsay::functions
