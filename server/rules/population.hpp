#pragma once

#include <optional>

#include "core/limits.hpp"
#include "core/text/diagnostic.hpp"
#include "rules/rulebook.hpp"

namespace hearsay {

/// The error at the first spawn that takes the world over its limit on entities or on minds, if one does.
std::optional<Diagnostic> population_excess(const Rulebook& rules, const Limits& limits);

}  // namespace hearsay
