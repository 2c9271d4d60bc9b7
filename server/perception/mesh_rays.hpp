#pragma once

#include <span>

#include "model/ray_fan.hpp"
#include "model/scene.hpp"
#include "space/terrain.hpp"

namespace hearsay {

/// `cast_at_tiles` on a mesh, with rays along the edges and the middle of each sector. A wall is whatever a horizontal
/// ray from the eye hits, and a low obstacle is wherever the ground ends.
void cast_at_mesh(const Terrain& terrain, const Body& body, const RayFan& fan, Tile lowest, float reach_m,
                  std::span<float> sectors);

}  // namespace hearsay
