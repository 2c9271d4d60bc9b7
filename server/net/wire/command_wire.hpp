#pragma once

#include <vector>

#include "model/command.hpp"
#include "model/scene.hpp"
#include "net/wire/wire_fwd.hpp"
#include "space/terrain.hpp"

namespace hearsay::net {

Vec3 from_wire(const v1::Vec3& point);
void to_wire(Vec3 point, v1::Vec3& out);
inline void to_wire(Position position, v1::Vec3& out) { to_wire(position.point(), out); }
v1::Refusal to_wire(Refusal refusal);
v1::Result to_wire(Result result);

/// Converts a request to simulation commands, in order; none if it does not change the world. `avatar` is the caller's.
std::vector<Command> commands_in(const v1::Request& request, EntityId avatar, const Terrain& terrain);

}  // namespace hearsay::net
