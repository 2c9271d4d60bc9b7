#pragma once

#include <vector>

#include "space/mesh/nav_mesh.hpp"

namespace hearsay {

/// The regions that are roofs or the tops of sky boxes. `level` is the bounds of all its triangles.
std::vector<uint32_t> find_roofs(const NavMesh& mesh, const Aabb3& level);

}  // namespace hearsay
