#include "actions/each_plan.hpp"

#include <algorithm>

namespace hearsay {
namespace {

bool names_other(Subject subject) { return subject.depends_on(Subject::Who::other); }

bool varies_with_other(const Expression& expression, const Node& node) {
    if (node.op == Op::random || names_other(node.subject) || names_other(node.second)) return true;
    for (size_t operand = 0; operand < node.operand_count; ++operand)
        if (varies_with_other(expression, expression.operand(node, operand))) return true;
    return false;
}

void plan_conjunct(const Expression& condition, const Node& node, EvalContext& eval_context, EachPlan& plan) {
    if (node.op == Op::logical_and) {
        for (size_t operand = 0; operand < node.operand_count; ++operand)
            plan_conjunct(condition, condition.operand(node, operand), eval_context, plan);
    } else if (!varies_with_other(condition, node)) {
        plan.is_empty = plan.is_empty || !is_true(evaluate(condition, node, eval_context));
    } else if (node.op == Op::same_entity) {
        for (const auto& [side, owner] : {std::pair{node.subject, node.second}, std::pair{node.second, node.subject}})
            if (side.who == Subject::Who::owner && names_other(side) && !names_other(owner))
                plan.owner = eval_context.entity(owner);
    }
}

}  // namespace

EachPlan plan_each(const Effect& group, EvalContext& eval_context) {
    EachPlan plan;
    if (!group.value.empty()) plan_conjunct(group.value, group.value.root(), eval_context, plan);
    return plan;
}

bool is_forgetting_by_all(const Effect& group) {
    const auto is_same_for_all = [](const Effect& effect) {
        return effect.type == Effect::Type::forget && effect.agent.who == Subject::Who::other &&
               !names_other(effect.subject);
    };
    return group.within_m == infinity && group.angle_degrees == 360 &&
           std::ranges::all_of(group.effects, is_same_for_all) &&
           (group.value.empty() || !varies_with_other(group.value, group.value.root()));
}

}  // namespace hearsay
