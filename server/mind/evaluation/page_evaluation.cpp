// Beliefs: runs a compiled expression for a page of targets at once. A test narrows a mask, and a node fills a column.
#include "mind/evaluation/beliefs.hpp"
#include "rules/evaluator.hpp"

namespace hearsay {
namespace {

/// What a descriptor's `positive_on_page` is given. Only `lanes` are wanted.
struct MaskCall : functions::Call {
    Beliefs& beliefs;
    const Candidates& candidates;
    LaneMask lanes;
};

/// What a descriptor's `on_page` is given.
struct PageCall : MaskCall {
    FloatColumn& buffer;

    const float* stats(int visible_index) const {
        return candidates.sightings->stat_column(candidates.number, visible_index);
    }

    template <class Value>
    const float* by_id(Value value) const {
        return fill_lanes(buffer, lanes, [&](int lane) { return value(candidates.page().id(lane)); });
    }
};

bool is_about_target(const Node& node) {
    return is_query(node.op) && (node.subject.who == Subject::Who::target || node.op == Op::random);
}

template <class Descriptor>
constexpr bool has_positive_on_page = requires(const MaskCall& call) { Descriptor::positive_on_page(call); };

/// Null if the function has no `on_page`.
const float* column_of(const PageCall& page_call) {
    return functions::visit_query(page_call, []<class Descriptor>(Descriptor /*function*/, const PageCall& call) {
        const float* column = nullptr;
        if constexpr (requires { Descriptor::on_page(call); }) column = Descriptor::on_page(call);
        return column;
    });
}

bool gives_mask(const Node& node) {
    static constexpr auto table = functions::make_table<first_query, Op::end>(
        []<class Descriptor>(Descriptor /*function*/) { return has_positive_on_page<Descriptor>; });
    return is_about_target(node) && table[raw(node.op) - raw(first_query)];
}

LaneMask positive_lanes(const MaskCall& mask_call) {
    return functions::visit_query(mask_call, []<class Descriptor>(Descriptor /*function*/, const MaskCall& call) {
        LaneMask lanes = 0;
        if constexpr (has_positive_on_page<Descriptor>) lanes = Descriptor::positive_on_page(call);
        return lanes;
    });
}

}  // namespace

[[gnu::always_inline]] inline LaneMask Beliefs::passing(const Expression& expression, const Test& test,
                                                        const Candidates& candidates, LaneMask lanes) {
    if (!test.per_target) return evaluator::passes(expression, test, *this) ? lanes : 0;
    if (!test.is_constant || !gives_mask(test.left)) return passing_by_value(expression, test, candidates, lanes);
    const LaneMask positive = positive_lanes({{test.left, context.rules}, *this, candidates, lanes});
    if (test.constant == 0)
        return ((test.orderings & Test::equal) != 0 ? lanes & ~positive : 0) |
               ((test.orderings & Test::greater) != 0 ? positive : 0);
    const bool zero_passes =
        works_in_32_bits(test) ? test.passes(0.F, static_cast<float>(test.constant)) : test.passes(0.0, test.constant);
    return (zero_passes ? lanes & ~positive : 0) |
           (positive == 0 ? 0 : passing_by_value(expression, test, candidates, positive));
}

LaneMask Beliefs::passing(const Expression& expression, TestIndex at, const Candidates& candidates, LaneMask lanes) {
    LaneMask through_other_branches = 0;
    while (at > true_exit && lanes != 0) {
        const Test& test = expression.test(at);
        const LaneMask passed = passing(expression, test, candidates, lanes);
        if (passed == 0) {
            at = test.if_failed;
            continue;
        }
        if (passed != lanes && test.if_failed != false_exit)
            through_other_branches |= passing(expression, test.if_failed, candidates, lanes & ~passed);
        lanes = passed;
        at = test.if_passed;
    }
    return through_other_branches | (at == true_exit ? lanes : 0);
}

LaneMask Beliefs::passing_by_value(const Expression& expression, const Test& test, const Candidates& candidates,
                                   LaneMask lanes) {
    if (!test.narrow_in_beliefs && !test.left.narrow_in_beliefs) {
        LaneMask passed = 0;
        for_each_target(candidates, lanes,
                        [&](int lane) { set_lane(passed, lane, evaluator::passes(expression, test, *this)); });
        return passed;
    }
    FloatColumn left;
    const float* values = values_for(expression, test.left, candidates, lanes, left);
    if (test.is_constant) return compare_with(test.orderings, values, static_cast<float>(test.constant), lanes);
    FloatColumn right;
    return compare(test.orderings, values,
                   values_for(expression, expression.nodes[test.right], candidates, lanes, right), lanes);
}

const float* Beliefs::values_for(const Expression& expression, const Node& node, const Candidates& candidates,
                                 LaneMask lanes, FloatColumn& buffer) {
    if (is_about_target(node))
        if (const float* column = column_of({{{node, context.rules}, *this, candidates, lanes}, buffer})) return column;
    return computed_for(expression, node, candidates, lanes, buffer);
}

const float* Beliefs::computed_for(const Expression& expression, const Node& node, const Candidates& candidates,
                                   LaneMask lanes, FloatColumn& buffer) {
    if (!node.per_target) {
        buffer.values.fill(static_cast<float>(evaluate(expression, node, *this)));
    } else if (is_query(node.op) || !node.narrow_in_beliefs || node.op == Op::choose) {
        buffer.values.fill(0);
        for_each_target(candidates, lanes,
                        [&](int lane) { buffer[lane] = static_cast<float>(evaluate(expression, node, *this)); });
    } else {
        std::array<FloatColumn, 3> rooms;  // NOLINT(*-member-init): written before they are read.
        std::array<const float*, 3> operands{};
        for (size_t at = 0; at < operands.size(); ++at)
            operands[at] = at < node.operand_count
                               ? values_for(expression, expression.operand(node, at), candidates, lanes, rooms[at])
                               : operands[0];
        fill_lanes(buffer, lanes,
                   [&](int lane) { return operate(node.op, operands[0][lane], operands[1][lane], operands[2][lane]); });
    }
    return buffer.data();
}

LaneMask Beliefs::remembered(ConceptId concept_id, const SightingPage& page, LaneMask lanes) const {
    LaneMask held = lanes & page.actor_in[concept_class(concept_id)];
    const bool is_alone_in_class = concept_class(concept_id) + concept_classes >= context.rules.concepts.size();
    if (use_ == Use::decision && is_alone_in_class) return held;
    for_each_lane(held, [&](int lane) { set_lane(held, lane, memory_of(concept_id, page.id(lane)) > 0); });
    return held;
}

const float* Beliefs::memories(ConceptId concept_id, const SightingPage& page, LaneMask lanes,
                               FloatColumn& buffer) const {
    lanes &= page.actor_in[concept_class(concept_id)];
    if (const Associations& held = mind.memory.associations(); held.is_crowded())
        for_each_lane(lanes, [&](int lane) { held.prefetch_of(page.id(lane)); });
    return fill_lanes(buffer, lanes, [&](int lane) { return memory_of(concept_id, page.id(lane)); });
}

const float* Beliefs::distances(const Candidates& candidates, FloatColumn& buffer) {
    const SightingPage& page = candidates.page();
    FloatColumn& column = candidates.number == 0 ? distances_ : buffer;
    if (candidates.number == 0 && std::exchange(has_distances_, true)) return column.data();
    if (context.rules.metric.has_heights) [[unlikely]]
        return fill_lanes(column, page.used, [&](int lane) {
            return context.rules.metric(candidates.sightings->position(candidates.number, lane), self.position);
        });
    distances_from(page, self.position, column);
    return column.data();
}

const float* Beliefs::ages(const Candidates& candidates, FloatColumn& buffer) {
    FloatColumn& column = candidates.number == 0 ? ages_ : buffer;
    if (candidates.number != 0 || !std::exchange(has_ages_, true))
        ages_in_seconds(candidates.page(), context.now, context.rules.tick_rate, column);
    return column.data();
}

}  // namespace hearsay
