#include "rules/expression.hpp"

#include "core/math/precision.hpp"
#include "rules/evaluator.hpp"

namespace hearsay {

std::string_view event_name(const Expression& expression, const Node& call) {
    std::string_view rest = std::string_view(expression.text).substr(call.text_from);
    // A node's text includes any brackets around it.
    const size_t opening = rest.find('(', rest.find_first_not_of("( \t\r\n"));
    rest.remove_prefix(rest.find_first_not_of(" \t\r\n", opening + 1));
    return rest.substr(0, rest.find_first_of(" \t\r\n,)"));
}

double evaluate(const Expression& expression, const Node& node, EvalContext& eval_context) {
    return evaluator::value_of(expression, node, eval_context);
}

std::optional<Position> evaluate_place(const Expression& place, EvalContext& eval_context) {
    return evaluator::place_of(place, place.root(), eval_context);
}

bool holds(const Expression& condition, EvalContext& eval_context) {
    return evaluator::run(TestSpan(condition), eval_context);
}

double evaluate_to_keep(const Expression& expression, EvalContext& eval_context) {
    const double value = evaluate(expression, eval_context);
    const Node& root = expression.root();
    return is_query(root.op) && root.narrow_in_truth ? widened(static_cast<float>(value)) : value;
}

}  // namespace hearsay
