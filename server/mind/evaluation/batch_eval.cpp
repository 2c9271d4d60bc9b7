// Beliefs: evaluates an expression for a page of targets with SIMD. Nodes with no vector form run per target.
#include <functional>

#include "mind/evaluation/beliefs.hpp"

namespace hearsay {
namespace {

bool asks_of_target(const Node& node) { return node.subject.who == Subject::Who::target; }
[[gnu::cold]] void measure_with_heights(const SightingPage& page, Vec2 here, FloatColumn& distances) {
    for_each_lane(page.used, [&](int lane) { distances[lane] = DistanceMetric{true}(page.position(lane), here); });
}

const float* filled(FloatColumn& buffer, float value) {
    buffer.values.fill(value);
    return buffer.data();
}

template <class Combine>
const float* combined(const float* __restrict left, const float* __restrict right, FloatColumn& buffer,
                      Combine combine) {
    float* __restrict out = buffer.data();
    for (int lane = 0; lane < lane_count; ++lane) out[lane] = combine(left[lane], right[lane]);
    return out;
}

}  // namespace

LaneMask Beliefs::holds_for(const Expression& expression, const Node& node, const Candidates& candidates,
                            LaneMask lanes) {
    if (lanes == 0) return 0;
    if (!node.per_target) return is_true(evaluate(expression, node, *this)) ? lanes : 0;
    const auto operand_holds = [&](size_t index, LaneMask among) {
        return holds_for(expression, expression.operand(node, index), candidates, among);
    };
    if (node.op == Op::logical_not) return lanes & ~operand_holds(0, lanes);
    if (node.op == Op::logical_and) return operand_holds(1, operand_holds(0, lanes));
    if (node.op == Op::logical_or) {
        const LaneMask first = operand_holds(0, lanes);
        return first | operand_holds(1, lanes & ~first);
    }
    if (node.op == Op::is && asks_of_target(node)) return fitting(candidates, node.name_as<LabelId>(), lanes);
    if (node.op == Op::sees && asks_of_target(node)) return lanes & candidates.page().in_sight;
    if (node.op == Op::remembers && asks_of_target(node))
        return remembered(node.name_as<ConceptId>(), candidates, lanes);
    FloatColumn left;
    FloatColumn right;
    if (is_comparison(node.op) && node.narrow_in_beliefs)
        return lanes & compare(node.op, values_for(expression, expression.operand(node, 0), candidates, lanes, left),
                               values_for(expression, expression.operand(node, 1), candidates, lanes, right));
    return lanes & compare(Op::not_equal, values_for(expression, node, candidates, lanes, left), filled(right, 0));
}

LaneMask Beliefs::remembered(ConceptId concept_id, const Candidates& candidates, LaneMask lanes) {
    const SightingPage& page = candidates.page();
    LaneMask held = lanes & page.actor_in[concept_class(concept_id)];
    if (use_ == Use::decision && is_private(candidates) && context.rules.concepts.size() <= concept_classes)
        return held;
    for_each_lane(held, [&](int lane) { set_lane(held, lane, memory_of(concept_id, page, lane) > 0); });
    return held;
}

const float* Beliefs::values_for(const Expression& expression, const Node& node, const Candidates& candidates,
                                 LaneMask lanes, FloatColumn& buffer) {
    if (!node.per_target) return filled(buffer, static_cast<float>(evaluate(expression, node, *this)));
    if (!asks_of_target(node)) return arithmetic_for(expression, node, candidates, lanes, buffer);
    if (context.rules.metric.has_heights && node.op >= Op::x && node.op <= Op::z)
        return evaluate_per_lane(expression, node, candidates, lanes, buffer);
    const SightingPage& page = candidates.page();
    switch (node.op) {
        case Op::x:
            return page.x.data();
        case Op::y:
            return page.y.data();
        case Op::stat:
            return candidates.sightings->stat_columns(candidates.number) +
                   ptrdiff_t{context.rules.stats[node.name_as<StatId>()].visible_index} * lane_count;
        case Op::distance:
            return distances(candidates, buffer);
        case Op::last_seen:
            return ages(candidates, buffer);
        case Op::remembers:
            filled(buffer, 0);
            for_each_lane(lanes, [&](int lane) { buffer[lane] = memory_of(node.name_as<ConceptId>(), page, lane); });
            return buffer.data();
        default:
            return evaluate_per_lane(expression, node, candidates, lanes, buffer);
    }
}

const float* Beliefs::distances(const Candidates& candidates, FloatColumn& buffer) {
    const bool kept = is_private(candidates) && candidates.number == 0;
    FloatColumn& column = kept ? distances_ : buffer;
    if (kept && std::exchange(has_distances_, true)) return column.data();
    distances_from(candidates.page(), self.position, column);
    if (context.rules.metric.has_heights) measure_with_heights(candidates.page(), self.position, column);
    return column.data();
}

const float* Beliefs::ages(const Candidates& candidates, FloatColumn& buffer) {
    const bool kept = is_private(candidates) && candidates.number == 0;
    FloatColumn& column = kept ? ages_ : buffer;
    if (!kept || !std::exchange(has_ages_, true))
        ages_in_seconds(candidates.page(), context.now, context.rules.tick_rate, column);
    return column.data();
}

const float* Beliefs::arithmetic_for(const Expression& expression, const Node& node, const Candidates& candidates,
                                     LaneMask lanes, FloatColumn& buffer) {
    if (node.op < Op::add || node.op > Op::divide || !node.narrow_in_beliefs)
        return evaluate_per_lane(expression, node, candidates, lanes, buffer);
    FloatColumn left_room;
    FloatColumn right_room;
    const float* left = values_for(expression, expression.operand(node, 0), candidates, lanes, left_room);
    const float* right = values_for(expression, expression.operand(node, 1), candidates, lanes, right_room);
    if (node.op == Op::add) return combined(left, right, buffer, std::plus{});
    if (node.op == Op::subtract) return combined(left, right, buffer, std::minus{});
    if (node.op == Op::multiply) return combined(left, right, buffer, std::multiplies{});
    return combined(left, right, buffer, std::divides{});
}

const float* Beliefs::evaluate_per_lane(const Expression& expression, const Node& node, const Candidates& candidates,
                                        LaneMask lanes, FloatColumn& buffer) {
    const Binding binding(*this, option);
    filled(buffer, 0);
    for_each_lane(lanes, [&](int lane) {
        target = candidates.sightings->at(Sightings::index_of(candidates.number, lane), context.now);
        target.shared = !is_private(candidates);
        buffer[lane] = static_cast<float>(evaluate(expression, node, *this));
    });
    return buffer.data();
}

}  // namespace hearsay
