#include "mind/evaluation/common_filter.hpp"

#include <algorithm>

namespace hearsay {
namespace {

/// One condition, for every stranger that is at least `min_distance_m` away.
struct StrangerBounds {
    /// Holds every value but NaN, which passes no comparison.
    struct Range {
        double low = -infinity, high = infinity;
    };

    Beliefs& beliefs;
    const Expression& expression;
    float min_distance_m;

    Range operand(const Node& node, size_t index) const {
        const Range range = range_of(expression.operand(node, index));
        if (!beliefs.works_in_32_bits(node)) return range;
        return {static_cast<float>(range.low), static_cast<float>(range.high)};
    }

    Range range_of(const Node& node) const {
        if (!node.per_target) {
            const double value = evaluate(expression, node, beliefs);
            return {value, value};
        }
        if (node.subject.who == Subject::Who::target) {
            if (node.op == Op::sees || node.op == Op::remembers) return {0, 0};
            if (node.op == Op::distance) return {min_distance_m, infinity};
        }
        if (node.op != Op::min && node.op != Op::max) return {};
        const Range a = operand(node, 0), b = operand(node, 1);
        if (node.op == Op::min) return {std::min(a.low, b.low), std::min(a.high, b.high)};
        return {std::max(a.low, b.low), std::max(a.high, b.high)};
    }

    bool can_hold(const Node& node) const {
        const auto side = [&](size_t index) { return can_hold(expression.operand(node, index)); };
        if (node.op == Op::logical_and) return side(0) && side(1);
        if (node.op == Op::logical_or) return side(0) || side(1);
        if (!is_comparison(node.op) || node.op == Op::not_equal) {
            const Range range = range_of(node);
            return range.low < 0 || range.high > 0;
        }
        const Range a = operand(node, 0), b = operand(node, 1);
        if (node.op == Op::less) return a.low < b.high;
        if (node.op == Op::less_equal) return a.low <= b.high;
        if (node.op == Op::greater) return a.high > b.low;
        if (node.op == Op::greater_equal) return a.high >= b.low;
        return a.low <= b.high && a.high >= b.low;
    }
};

bool can_ask_criterion(const Node& node, const Rulebook& rules) {
    if (node.op == Op::is) return rules.labels[node.name_as<LabelId>()].is_criterion;
    if (node.op == Op::distance_to) return node.position_type > PositionExprType::where;
    return node.op == Op::count || node.op == Op::influence;
}

const Expression* if_per_target(const Expression* gate) {
    return gate != nullptr && !gate->empty() && gate->root().per_target ? gate : nullptr;
}

}  // namespace

CommonFilter::CommonFilter(Beliefs& beliefs, LabelId label, const Expression* gate, const Expression* action_gate)
    : beliefs_(beliefs), conditions_{nullptr, if_per_target(gate), if_per_target(action_gate)} {
    const Rulebook& rules = beliefs.context.rules;
    const auto& criteria = beliefs.memory_context.kind.criteria;
    if (rules.labels[label].is_criterion && !criteria[label].condition.empty())
        conditions_[0] = &criteria[label].condition;
    const auto asks_criterion = [&](const Expression* condition) {
        return condition != nullptr &&
               std::ranges::any_of(condition->nodes, [&](const Node& node) { return can_ask_criterion(node, rules); });
    };
    has_side_effects_ = std::ranges::any_of(conditions_, asks_criterion) &&
                        std::ranges::any_of(criteria, [](const Criterion& it) { return it.cache != 0; });
}

bool CommonFilter::admits_strangers(float beyond_m) const {
    constexpr float rounding_margin = 0.99F;
    return has_side_effects_ || std::ranges::all_of(conditions_, [&](const Expression* condition) {
               return condition == nullptr ||
                      StrangerBounds{beliefs_, *condition, beyond_m * rounding_margin}.can_hold(condition->root());
           });
}

std::vector<const CommonKnowledge::Entry*> remembered_entries(const Beliefs& beliefs) {
    const ThinkContext& context = beliefs.context;
    std::vector<const CommonKnowledge::Entry*> entries;
    beliefs.mind.memory.associations().for_each(
        context.now, context.rules.concepts, [&](const Association& held, float /*strength*/) {
            if (const CommonKnowledge::Entry* entry = context.common.find(held.actor)) entries.push_back(entry);
        });
    std::ranges::sort(entries, {}, &CommonKnowledge::Entry::id);
    entries.erase(std::unique(entries.begin(), entries.end()), entries.end());
    return entries;
}

}  // namespace hearsay
