#pragma once

#include <vector>

#include "rules/rulebook.hpp"
#include "space/terrain.hpp"

namespace hearsay {

/// Puts each point that the rules spawn at or walk through on its storey, and finds kinds too wide for the mesh.
/// Returns the warnings. Throws InputError.
std::vector<Diagnostic> fit_rules_to_level(Rulebook& rules, const MeshGround& ground);

}  // namespace hearsay
