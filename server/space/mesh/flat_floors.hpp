#pragma once

#include <vector>

#include "space/mesh/nav_mesh.hpp"
#include "space/mesh/triangle_bvh.hpp"

namespace hearsay {

/// For each polygon, the height of the one horizontal surface that lies within `within_m` of it, or NaN if there is
/// any other. A body stands on such a polygon without a raycast.
std::vector<float> find_flat_floors(const NavMesh& nav, const TriangleBvh& solid, float within_m);

}  // namespace hearsay
