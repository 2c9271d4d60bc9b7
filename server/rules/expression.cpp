#include "rules/expression.hpp"

#include "core/math/exact_math.hpp"
#include "core/math/heights.hpp"
#include "core/math/precision.hpp"
#include "rules/operators.hpp"

namespace hearsay {

std::string_view event_name(const Expression& expression, const Node& call) {
    std::string_view rest = std::string_view(expression.text).substr(call.text_from);
    // A node's text includes any brackets around it.
    const size_t opening = rest.find('(', rest.find_first_not_of("( \t\r\n"));
    rest.remove_prefix(rest.find_first_not_of(" \t\r\n", opening + 1));
    return rest.substr(0, rest.find_first_of(" \t\r\n,)"));
}

double evaluate(const Expression& expression, const Node& node, EvalContext& eval_context) {
    const auto operand = [&](size_t index) {
        return index < node.operand_count ? evaluate(expression, expression.operand(node, index), eval_context) : 0.0;
    };
    switch (node.op) {
        case Op::constant:
            return node.value;
        case Op::logical_and:
            return is_true(operand(0)) && is_true(operand(1)) ? 1 : 0;
        case Op::logical_or:
            return is_true(operand(0)) || is_true(operand(1)) ? 1 : 0;
        case Op::choose:
            return operand(is_true(operand(0)) ? 1 : 2);
        case Op::same_entity: {
            const EntityId first = eval_context.entity(node.subject);
            return first != invalid_entity && first == eval_context.entity(node.second) ? 1 : 0;
        }
        default:
            break;
    }
    if (node.operand_count == 0) return eval_context.answer(node, {});
    const double a = operand(0), b = operand(1), c = operand(2);
    if (!is_query(node.op) && !eval_context.works_in_32_bits(node)) return operate(node.op, a, b, c);
    const Vec3 point{static_cast<float>(a), static_cast<float>(b), static_cast<float>(c)};
    if (!is_query(node.op)) return operate(node.op, point.x, point.y, point.z);
    if (node.operand_count < 3) return eval_context.answer(node, point.flat());
    return distance_3d(point, {}) < 1e6F ? eval_context.answer(node, heights::packed(point)) : not_a_number;
}

double evaluate_to_keep(const Expression& expression, EvalContext& eval_context) {
    const double value = evaluate(expression, eval_context);
    const Node& root = expression.root();
    return is_query(root.op) && root.narrow_in_truth ? widened(static_cast<float>(value)) : value;
}

}  // namespace hearsay
