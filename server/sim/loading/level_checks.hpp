#pragma once

#include <vector>

#include "rules/rulebook.hpp"
#include "space/level.hpp"

namespace hearsay {

/// Checks each position in the rules against the map, and on a mesh snaps it to its storey. Returns the warnings.
/// Throws InputError.
std::vector<Diagnostic> fit_rules_to_terrain(Rulebook& rules, const Level& level);

}  // namespace hearsay
