#pragma once

#include "perception/cones.hpp"

namespace hearsay {

/// Fills `hits`, which must have room, with the entries that lie in their cones by the arithmetic of ViewCone::covers.
void find_in_cones(Cone* cones, std::span<const GridSpan> grid_spans, ConeHits& hits);

/// Up to this many keys, a branchless rank sort beats a comparison sort.
constexpr size_t few_keys = 96;

/// Writes the low halves of up to `few_keys` keys, in order of their high halves. Fails if two of those are equal.
bool put_in_order(const int64_t* keys, size_t count, Slot* slots);

}  // namespace hearsay
