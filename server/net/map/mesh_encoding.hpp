#pragma once

#include "net/wire/wire_fwd.hpp"
#include "space/terrain.hpp"

namespace hearsay::net {

/// The level's bounds and its walker's size.
void write_mesh_header(const MeshTerrain& ground, v1::MeshMap& out);

/// Every polygon, for drawing.
void write_whole_mesh(const MeshTerrain& ground, v1::MeshMap& out);

/// The polygons that overlap the area, with all that prediction needs. Returns how many heights it looked up.
size_t write_mesh_piece(const MeshTerrain& ground, const Aabb2& area, v1::MeshMap& out);

}  // namespace hearsay::net
