#pragma once

#include <cstdint>
#include <vector>

#include "rules/expression.hpp"

namespace hearsay::loading {

/// The longest chain of operations in an expression, with those of the criteria that it uses. Evaluation recurses.
constexpr uint64_t max_expression_height = 1024;

/// The nodes of the expression being compiled, with constant folding.
class NodeList {
public:
    /// Its operands must be the last subtrees added. Constant ones are folded away. Throws ExpressionError.
    NodeIndex add(Node node);

    Node& operator[](NodeIndex index) { return nodes_[index]; }

    /// Leaves the list empty.
    std::vector<Node> release();

private:
    std::vector<Node> nodes_;
    std::vector<uint16_t> heights_;
};

uint64_t height_of(const Expression& expression);

/// Gives each random() call its own id, which is stable while `salt` and the order of the calls are.
void number_random_calls(Expression& expression, uint64_t salt);

}  // namespace hearsay::loading
