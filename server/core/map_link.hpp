#pragma once

#include <string>

#include "core/math/vec3.hpp"
#include "core/terrain_types.hpp"
#include "core/text/diagnostic.hpp"

namespace hearsay {

/// An entry of `map.links`: a way between two points that is not walking, such as a ladder, a jump or a lift.
struct MapLink {
    Vec3 from, to;
    std::string type;
    TerrainId terrain = floor_terrain;  ///< The row of `type` in the map's terrains.
    float time_s = 0;                   ///< At 0, a body crosses at its own speed.
    bool both_ways = false;
    Location from_where, to_where;
};

}  // namespace hearsay
