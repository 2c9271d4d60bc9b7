#pragma once

#include "space/mesh/mesh_ground.hpp"

namespace hearsay {

/// What lies past an edge: more ground, something that stops walking only, or something that stops sight too.
enum class Beyond : uint8_t { ground, drop, wall };

/// A polygon of the navigation mesh, for drawing.
struct Outline {
    std::vector<Vec3> corners;
    std::vector<Beyond> beyond;  ///< The edge from each corner to the next.
    float lowest_m = 0;
    bool is_mainland = false;
};

/// Lowest first, so that what is drawn later covers what is under it.
std::vector<Outline> outlines_of(const MeshGround& ground);

}  // namespace hearsay
