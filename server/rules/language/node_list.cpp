#include "rules/language/node_list.hpp"

#include <algorithm>
#include <limits>
#include <span>
#include <utility>

#include "core/math/random.hpp"
#include "rules/functions/descriptor.hpp"
#include "rules/language/scanner.hpp"
#include "rules/operators.hpp"

namespace hearsay::loading {
namespace {

uint16_t height_above(const Node& node, const std::vector<uint16_t>& heights) {
    uint16_t below = 0;
    for (const NodeIndex operand : std::span(node.operands).first(node.operand_count))
        below = std::max(below, heights[operand]);
    return static_cast<uint16_t>(below + 1);
}

void mark_precision(Node& node, const std::vector<Node>& nodes) {
    if (is_query(node.op)) {
        node.narrow_in_truth = functions::info_of(node.op).precision == functions::Precision::float32;
        node.narrow_in_beliefs = node.narrow_in_truth || (node.op == Op::stat && node.subject.who != Subject::Who::me);
        return;
    }
    if (node.op == Op::logical_not || node.op == Op::logical_and || node.op == Op::logical_or) return;
    for (size_t index = node.op == Op::choose ? 1 : 0; index < node.operand_count; ++index) {
        const Node& operand = nodes[node.operands[index]];
        if (is_comparison(operand.op)) continue;  // Its 0 or 1 is exact.
        node.narrow_in_truth |= operand.narrow_in_truth;
        node.narrow_in_beliefs |= operand.narrow_in_beliefs;
    }
}

}  // namespace

NodeIndex NodeList::add(Node node) {
    node.per_target = node.subject.depends_on(Subject::Who::target) || node.second.depends_on(Subject::Who::target) ||
                      node.op == Op::random;
    mark_precision(node, nodes_);
    bool foldable = node.operand_count > 0 && !is_query(node.op);
    std::array<double, 3> values{};
    for (size_t index = 0; index < node.operand_count; ++index) {
        const Node& operand = nodes_[node.operands[index]];
        node.per_target = node.per_target || operand.per_target;
        foldable = foldable && operand.op == Op::constant;
        values[index] = operand.value;
    }
    if (foldable) {
        nodes_.resize(nodes_.size() - node.operand_count);
        heights_.resize(nodes_.size());
        node = {.value = operate(node.op, values[0], values[1], values[2]),
                .text_from = node.text_from,
                .text_to = node.text_to};
    }

    heights_.push_back(height_above(node, heights_));
    if (heights_.back() > max_expression_height || nodes_.size() >= std::numeric_limits<NodeIndex>::max())
        throw ExpressionError(node.text_from, node.text_to, "this expression has too many operations in a row");
    nodes_.push_back(node);
    return static_cast<NodeIndex>(nodes_.size() - 1);
}

std::vector<Node> NodeList::release() {
    heights_.clear();
    return std::exchange(nodes_, {});
}

uint64_t height_of(const Expression& expression) {
    std::vector<uint16_t> heights;
    heights.reserve(expression.nodes.size());
    for (const Node& node : expression.nodes) heights.push_back(height_above(node, heights));
    return heights.empty() ? 0 : heights.back();
}

void number_random_calls(Expression& expression, uint64_t salt) {
    auto number = static_cast<uint16_t>(RandomKey(salt).bits());
    for (Node& node : expression.nodes)
        if (node.op == Op::random) node.name = number++;
}

}  // namespace hearsay::loading
