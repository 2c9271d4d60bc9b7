#pragma once

#include <cstdint>
#include <vector>

#include "hearsay/client/vec3.hpp"

namespace hearsay::client {

/// A convex piece of a 3D level's ground.
struct Polygon {
    /// The way into another polygon, across all or part of an edge.
    struct Neighbour {
        uint32_t id = 0;
        Vec3 from, to;
    };

    uint32_t id = 0;
    uint32_t terrain = 0;  ///< An index into TileMap::terrains.
    std::vector<Vec3> corners;
    Vec3 low, high;
    std::vector<Neighbour> neighbours;
    uint32_t subdivisions = 0;
    std::vector<int32_t> height_offsets_cm;  ///< As welcome.proto lays them out.

    /// As seen from above: the point itself, when it lies inside.
    Vec3 nearest_to(Vec3 point) const;

    /// The height of the ground at a point that is in the polygon, or on its edge.
    float height_at(float x, float y) const;
};

}  // namespace hearsay::client
