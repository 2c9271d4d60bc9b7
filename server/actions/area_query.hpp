#pragma once

#include <vector>

#include "world/world.hpp"

namespace hearsay {

/// All of those kinds that are within that distance and are not being carried, whatever lies between, and some others.
std::vector<Slot> bodies_near(World& world, Position centre, float within_m, const KindSet& kinds);

// The queries of an `each`, at current positions: nearest first, and by id among equals. Each adds the entities that
// it examined to `work`. That count decides where `effects_cut_short` cuts, so it is part of the results.

/// An infinite `within_m` ignores both distance and walls.
std::vector<EntityRef> query_area(World& world, Position centre, float within_m, const KindSet& kinds, uint64_t& work);

/// What `owner` owns, at any distance.
std::vector<EntityRef> query_owned(const World& world, Position centre, EntityId owner, const KindSet& kinds,
                                   uint64_t& work);

/// Call it after each tick's moves, so that one fast or wide body does not widen every query.
void note_long_steps(World& world);

}  // namespace hearsay
