#pragma once

#include "net/wire/wire_fwd.hpp"
#include "space/terrain.hpp"

namespace hearsay::net {

void to_wire(const MeshTerrain& ground, v1::MeshMap& out);

}  // namespace hearsay::net
