#pragma once

#include "net/wire/wire_fwd.hpp"
#include "space/terrain.hpp"

namespace hearsay::net {

/// Samples the map from above, in at most 256 x 256 cells.
void write_overview(const Terrain& terrain, v1::MapOverview& out);

}  // namespace hearsay::net
