#include "mind/evaluation/shared_group.hpp"

#include "mind/evaluation/beliefs.hpp"
#include "rules/functions/dispatch.hpp"

namespace hearsay {
namespace {

using loading::Interval;

Interval interval_for(const Expression& expression, const SharedGroup& group);

/// `target.owner == me` or `target == me.owner`, either way round.
bool is_ownership_test(const Node& node) {
    using Who = Subject::Who;
    const auto is_pair = [&](Who owned, Who other) {
        return (node.subject.owned == owned && node.second.who == other) ||
               (node.second.owned == owned && node.subject.who == other);
    };
    return node.op == Op::same_entity && (is_pair(Who::target, Who::me) || is_pair(Who::me, Who::target));
}

/// What a descriptor's `among_shared` is given.
struct GroupCall : functions::Call {
    using Attribute = CommonKnowledge::Attribute;

    const SharedGroup& group;

    Interval attribute(size_t index) const {
        if (group.ranges == nullptr) return {};
        return {group.ranges[index].low, group.ranges[index].high, std::isinf(group.ranges[index].low)};
    }
    Interval stats(int visible_index) const {
        return attribute(raw(Attribute::first_stat) + static_cast<size_t>(visible_index));
    }
    Interval actions() const { return attribute(raw(Attribute::action)); }
    Interval are_held() const { return attribute(raw(Attribute::is_held)); }

    // The tree knows nothing of heights.
    Interval distances_from_home() const {
        return rules.metric.has_heights ? Interval{} : attribute(raw(Attribute::distance_from_home));
    }
    Interval coordinates(float Vec2::* axis) const {
        if (group.ranges == nullptr || rules.metric.has_heights) return {};
        return {group.box.low.*axis, group.box.high.*axis, false};
    }

    Interval ages() const {
        if (group.ranges == nullptr) return functions::not_negative;
        const auto since = [&](double tick) {
            return static_cast<float>(group.beliefs->context.now - static_cast<Tick>(tick)) /
                   static_cast<float>(rules.tick_rate);
        };
        const Interval announced = attribute(raw(Attribute::announced));
        return {since(announced.high), since(announced.low), false};
    }

    Interval fits(LabelId label) const {
        if (!rules.labels[label].is_criterion)
            return group.kind == none<KindId> ? Interval::truth(true, true)
                                              : Interval::exactly(rules.labels[label].kinds.has(group.kind) ? 1 : 0);
        if (group.thinker == nullptr) return Interval::truth(true, true);
        const Expression& condition = group.thinker->criteria[label].condition;
        const Interval value = condition.empty() ? Interval::exactly(0) : interval_for(condition, group);
        return Interval::truth(value.may_hold(), value.may_fail());
    }
};

Interval interval_for(const Expression& expression, const SharedGroup& group) {
    const auto among_shared = []<class Descriptor>(Descriptor /*function*/, const GroupCall& call) -> Interval {
        if constexpr (requires { Descriptor::among_shared(call); }) return Descriptor::among_shared(call);
        return {};
    };
    const auto of_node = [&](const Node& node) -> Interval {
        if (group.are_strangers && is_ownership_test(node)) return Interval::exactly(0);
        if (is_query(node.op) && node.subject.who == Subject::Who::target)
            return functions::visit_query(GroupCall{{node, group.rules}, group}, among_shared);
        if (node.per_target || group.beliefs == nullptr) return {};
        const double value = evaluate(expression, node, *group.beliefs);
        return std::isnan(value) ? Interval{0, 0, true} : Interval::exactly(value);
    };
    return loading::interval_of(expression, of_node, of_node);
}

}  // namespace

bool may_hold_for(const Expression& condition, const SharedGroup& group) {
    return interval_for(condition, group).may_hold();
}

float reach_of(const Expression& condition, SharedGroup group) {
    const auto may_hold_beyond = [&](float distance_m) {
        group.nearest_m = distance_m;
        return may_hold_for(condition, group);
    };
    float within_m = 0;
    float beyond_m = 0x1p17F;
    if (may_hold_beyond(beyond_m)) return infinity;
    while (beyond_m - within_m > 0.5F) {
        const float middle_m = (within_m + beyond_m) / 2;
        (may_hold_beyond(middle_m) ? within_m : beyond_m) = middle_m;
    }
    return beyond_m;
}

bool asks_of_ownership(const Expression& condition) { return std::ranges::any_of(condition.nodes, is_ownership_test); }

bool can_tell_strangers_apart(const Expression& condition, const Rulebook& rules) {
    return asks_of_ownership(condition) || std::ranges::any_of(condition.nodes, [&](const Node& node) {
               return node.subject.who == Subject::Who::target &&
                      (node.op == Op::remembers ||
                       (node.op == Op::is && rules.labels[node.name_as<LabelId>()].is_criterion));
           });
}

}  // namespace hearsay
