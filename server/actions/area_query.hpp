#pragma once

#include <vector>

#include "world/world.hpp"

namespace hearsay {

/// The area-of-effect query of an `each`, at current positions: nearest first, and by id among equals. An infinite
/// `within_m` ignores both distance and walls. Adds the entities that it examined to `work`, or with an infinite
/// `within_m` every slot. That count decides where `effects_cut_short` cuts, so it is part of the results.
std::vector<EntityRef> query_area(const World& world, Vec2 centre, float within_m, const KindSet& kinds,
                                  uint64_t& work);

}  // namespace hearsay
