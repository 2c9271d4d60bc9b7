#pragma once

#include <vector>

#include "space/mesh/obj_reader.hpp"

namespace hearsay {

/// Appends triangles that cover the face, concave or not, and face as it does. Uses `corners` up.
void triangulate(std::vector<Vec3>& corners, std::vector<Triangle>& triangles);

}  // namespace hearsay
