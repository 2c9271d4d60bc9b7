#pragma once

#include <vector>

#include "space/mesh/triangle.hpp"

namespace hearsay {

/// Ear clipping: appends triangles that cover the face, concave or not, with its winding. Consumes `corners`.
void triangulate(std::vector<Vec3>& corners, std::vector<Triangle>& triangles);

}  // namespace hearsay
