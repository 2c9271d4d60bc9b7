#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "core/text/diagnostic.hpp"
#include "space/mesh/triangle.hpp"

namespace hearsay {

/// A triangle that faces up. Edge `n` runs from corner `n` to the next, and has at most one neighbour.
struct StitchedTriangle {
    static constexpr uint32_t no_neighbour = UINT32_MAX;

    std::array<Vec3, 3> corners;
    std::array<uint32_t, 3> neighbours{no_neighbour, no_neighbour, no_neighbour};
    uint32_t source = 0;  ///< The index of the triangle that it was made from.
};

/// Finds which triangles of a navmesh are neighbours: those whose edges meet, as seen from above, at most `step_m`
/// apart in height. It welds close corners, splits triangles at T-junctions, and drops duplicates and those with no
/// area. Throws InputError.
std::vector<StitchedTriangle> stitch(std::span<const Triangle> triangles, float step_m, const Location& where);

}  // namespace hearsay
