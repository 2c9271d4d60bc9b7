#pragma once

#include "rules/expression.hpp"

namespace hearsay::loading {

/// Fills in the expression's tests from its nodes.
void compile_branches(Expression& expression);

}  // namespace hearsay::loading
