#pragma once

#include <vector>

#include "hearsay/client/polygon.hpp"
#include "hearsay/client/wire_fwd.hpp"

namespace hearsay::client {

/// What stands for a wall among tiles, which are otherwise indexes into the map's terrains.
constexpr uint8_t wall_tile = 255;

/// Row by row. Both throw ProtocolError when the message is not sound.
std::vector<uint8_t> tiles_of(const v1::TileMap& runs, size_t terrain_count);
std::vector<Polygon> polygons_of(const v1::MeshMap& mesh, size_t terrain_count);

}  // namespace hearsay::client
