#pragma once

#include <gtest/gtest.h>

#include "space/pathfinding/path_finder.hpp"
#include "space/sample_terrain.hpp"

namespace hearsay {

/// The length of a path, each of whose segments must be clear for the body.
inline float checked_length(const Terrain& terrain, const PathRequest& request, const std::vector<Vec2>& waypoints) {
    const float radius = std::max(0.F, request.radius - slack * terrain.tile_size_m());
    float total = 0;
    Vec2 at = request.from;
    for (const Vec2 waypoint : waypoints) {
        EXPECT_FALSE(hits_solid(terrain, at, waypoint, radius)) << at << waypoint << request.radius;
        total += distance(at, waypoint);
        at = waypoint;
    }
    return total;
}

}  // namespace hearsay
