#pragma once

#include "hearsay/client/tile_map.hpp"

namespace hearsay::client {

/// The rule for a step on a 3D level, in docs/protocol.md, as if there were no boxes. The step's z is unused.
Vec3 slide_on_level(const TileMap& map, const v1::Gait& gait, Vec3 from, Vec3 step);

}  // namespace hearsay::client
