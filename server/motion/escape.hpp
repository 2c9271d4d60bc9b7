#pragma once

#include "space/pathfinding/cost_circle.hpp"
#include "space/terrain.hpp"

namespace hearsay {

/// Where a fleeing body goes next.
struct Escape {
    enum class Way : uint8_t {
        none,      ///< Nowhere is better than here.
        directly,  ///< Straight away from the threat.
        aside,     ///< In some other straight line.
        by_path,
    };
    Way way = Way::none;
    Position end;
};

/// Prefers a place from which the body could run on, so that it keeps out of corners and dead ends. `away` is the unit
/// vector from the threat to `from`.
Escape find_escape(const Terrain& terrain, Position from, float radius_m, Position threat, Vec2 away,
                   std::span<const CostCircle> avoided = {});

/// How near the straight walk from `from` to `to` passes to the threat.
float closest_approach(Position from, Position to, Position threat);

}  // namespace hearsay
