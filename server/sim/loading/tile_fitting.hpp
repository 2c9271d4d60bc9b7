#pragma once

#include <vector>

#include "rules/rulebook.hpp"
#include "space/level.hpp"

namespace hearsay {

/// Moves onto floor the spawns and routes that are off it but whose intent is clear: on a wall's edge, in the middle of
/// a shape, or under a wall that was only inferred. Returns the warnings. `fit_rules_to_terrain` checks the rest.
std::vector<Diagnostic> fit_rules_to_tiles(Rulebook& rules, const Level& level);

/// Whether a wall that was only inferred lies in the box.
bool has_inferred_wall(const Level& level, const Aabb2& box);

}  // namespace hearsay
