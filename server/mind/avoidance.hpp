#pragma once

#include <vector>

#include "mind/think.hpp"
#include "space/pathfinding/cost_circle.hpp"

namespace hearsay {

/// Replaces `circles` with those of the kind's `avoids`, around believed positions. Of many, it keeps the nearest.
void list_avoided(const Mind& mind, const SelfState& self, const ThinkContext& context,
                  std::vector<CostCircle>& circles);

}  // namespace hearsay
