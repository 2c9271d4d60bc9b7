#pragma once

#include <string>

#include "training/evaluation.hpp"

namespace hearsay::training {

/// Three Markdown tables, aligned to read well in a terminal: rule compliance, policy variants and comparisons.
std::string describe(const Evaluation& evaluation);

/// Formats with that many decimals, or as `-` if the value is not finite.
std::string decimal(double value, int decimals);

}  // namespace hearsay::training
