#pragma once

#include <optional>

#include "space/terrain.hpp"

namespace hearsay {

/// On the straight line between them, whatever the ground does.
inline Position part_way(Position from, Position to, float share) {
    return Position::at(from + (to - from) * share, from.z + (to.z - from.z) * share);
}

/// The share of a line of sight that lies before its first wall, or the edge of the map. Empty if it meets neither.
/// Unlike Terrain::line_of_sight, it does not reach into a dynamic obstacle.
std::optional<float> share_before_wall(const Terrain& terrain, Position from, Position to);

}  // namespace hearsay
