#include "rules/language/branches.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "rules/functions/descriptor.hpp"

namespace hearsay::loading {
namespace {

uint8_t orderings_of(Op comparison) {
    switch (comparison) {
        case Op::less:
            return Test::less;
        case Op::less_equal:
            return Test::less | Test::equal;
        case Op::greater:
            return Test::greater;
        case Op::greater_equal:
            return Test::greater | Test::equal;
        case Op::equal:
            return Test::equal;
        default:
            return Test::less | Test::greater;
    }
}

/// Emits each test after those that it leads to. Every method returns the test at which its part starts.
class BranchCompiler {
public:
    explicit BranchCompiler(Expression& expression) : expression_(expression), nodes_(expression.nodes) {
        for (const Node& node : nodes_) {
            Cost cost = node.per_target ? Cost::per_target : Cost::once;
            if (functions::is_costly(node)) cost = Cost::search;
            for (const NodeIndex operand : std::span(node.operands).first(node.operand_count))
                cost = std::max(cost, costs_[operand]);
            costs_.push_back(cost);
        }
    }

    void compile() {
        TestIndex next = true_exit;
        for (const NodeIndex part : cheapest_last(static_cast<NodeIndex>(nodes_.size() - 1), Op::logical_and)) {
            next = branch(part, next, false_exit);
            if (expression_.root().per_target && costs_[part] != Cost::once) expression_.per_target_entry = next;
        }
        expression_.entry = next;
    }

private:
    enum class Cost : uint8_t { once, per_target, search };

    /// The operands of a run of `and` or of `or`, in the reverse of the order in which they are tested.
    std::vector<NodeIndex> cheapest_last(NodeIndex root, Op op) const {
        std::vector<NodeIndex> parts;
        for (std::vector<NodeIndex> pending{root}; !pending.empty();) {
            const NodeIndex at = pending.back();
            pending.pop_back();
            if (nodes_[at].op == op) {
                pending.insert(pending.end(), {nodes_[at].operands[0], nodes_[at].operands[1]});
            } else {
                parts.push_back(at);
            }
        }
        std::ranges::stable_sort(parts, std::greater{}, [&](NodeIndex part) { return costs_[part]; });
        return parts;
    }

    TestIndex branch(NodeIndex at, TestIndex if_true, TestIndex if_false) {
        const Node& node = nodes_[at];
        const auto [first, second, third] = node.operands;
        if (node.op == Op::constant) return is_true(node.value) ? if_true : if_false;
        if (node.op == Op::logical_not) return branch(first, if_false, if_true);
        if (node.op == Op::choose) {
            const TestIndex otherwise = branch(third, if_true, if_false);
            return branch(first, branch(second, if_true, if_false), otherwise);
        }
        if (node.op == Op::logical_and || node.op == Op::logical_or) {
            TestIndex& next = node.op == Op::logical_and ? if_true : if_false;
            for (const NodeIndex part : cheapest_last(at, node.op)) next = branch(part, if_true, if_false);
            return next;
        }
        Test test{.left = node, .if_passed = if_true, .if_failed = if_false, .per_target = node.per_target};
        if (!is_comparison(node.op)) return emit(test);

        test.narrow_in_truth = node.narrow_in_truth;
        test.narrow_in_beliefs = node.narrow_in_beliefs;
        test.orderings = orderings_of(node.op);
        const bool swaps = nodes_[first].op == Op::constant;
        if (swaps && test.passes(0, 1) != test.passes(1, 0)) test.orderings ^= Test::less | Test::greater;
        test.left = nodes_[swaps ? second : first];
        return compare_with(test, swaps ? first : second);
    }

    /// `a < if(c, 3, 5)` becomes a test of `c`, and two comparisons with constants.
    TestIndex compare_with(Test test, NodeIndex right) {
        const Node& node = nodes_[right];
        if (node.op == Op::choose) {
            const TestIndex otherwise = compare_with(test, node.operands[2]);
            return branch(node.operands[0], compare_with(test, node.operands[1]), otherwise);
        }
        test.right = right;
        test.is_constant = node.op == Op::constant;
        test.constant = node.value;
        if (test.is_constant && test.left.op == Op::count) test.left.value = std::floor(node.value) + 1;
        test.per_target = test.left.per_target || node.per_target;
        return emit(test);
    }

    TestIndex emit(const Test& test) {
        expression_.tests.push_back(test);
        return true_exit + static_cast<TestIndex>(expression_.tests.size());
    }

    Expression& expression_;
    const std::vector<Node>& nodes_;
    std::vector<Cost> costs_;
};

}  // namespace

void compile_branches(Expression& expression) { BranchCompiler(expression).compile(); }

}  // namespace hearsay::loading
