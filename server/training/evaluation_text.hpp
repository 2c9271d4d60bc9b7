#pragma once

#include <string>

#include "training/evaluation.hpp"

namespace hearsay::training {

/// Three Markdown tables, aligned so that they also read well in a terminal: the rules, the contenders, the
/// comparisons.
std::string describe(const Evaluation& evaluation);

/// With that many decimals; `-` for what is not finite.
std::string decimal(double value, int decimals);

}  // namespace hearsay::training
