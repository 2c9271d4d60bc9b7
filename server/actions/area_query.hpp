#pragma once

#include <vector>

#include "world/world.hpp"

namespace hearsay {

/// Who an `each` is for, as they stand at this moment: nearest first, and by id among equals. With an infinite
/// `within_m` neither distance nor walls leave any out. Adds the entities that it looked at to `work`, or with an
/// infinite `within_m` every slot. That count decides where `effects_cut_short` cuts, so it is part of the results.
std::vector<EntityRef> query_area(const World& world, Vec2 centre, float within_m, const KindSet& kinds,
                                  uint64_t& work);

}  // namespace hearsay
