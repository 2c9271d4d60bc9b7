#pragma once

#include <gtest/gtest.h>

#include "space/path_finder.hpp"
#include "space/sample_terrain.hpp"

namespace hearsay {

/// The length of a path, each of whose segments must be clear for the body.
inline float checked_length(const Terrain& terrain, const PathRequest& request, const std::vector<Vec2>& corners) {
    const float radius = std::max(0.F, request.radius - slack * terrain.tile_size_m());
    float total = 0;
    Vec2 at = request.from;
    for (const Vec2 corner : corners) {
        EXPECT_FALSE(hits_solid(terrain, at, corner, radius)) << at << corner << request.radius;
        total += distance(at, corner);
        at = corner;
    }
    return total;
}

}  // namespace hearsay
