#pragma once

#include "net/wire_fwd.hpp"
#include "space/terrain.hpp"

namespace hearsay::net {

void to_wire(const MeshGround& ground, v1::MeshMap& out);

}  // namespace hearsay::net
