// Terrain queries that minds and the world both make, and must agree on.
#pragma once

#include "model/percepts.hpp"
#include "space/terrain.hpp"

namespace hearsay {

/// The view of the map in which a body of this kind stands and moves.
inline const Terrain& terrain_for(const Terrain& terrain, const Kind& kind) { return terrain.view(kind.mobility); }

/// Whether a body with this view cone sees the position: within range and angle, and with line of sight.
inline bool has_in_sight(const Terrain& terrain, const Body& body, ViewCone view_cone, Position position) {
    return view_cone.covers(body.heading, position - body.position) &&
           terrain.metric().squared(position, body.position) <= square(view_cone.range_m) &&
           terrain.line_of_sight(body.position, position);
}

/// Where one stands to `use` a thing of this kind.
inline Position standing_position(const Terrain& terrain, const Kind& kind, Position position, Vec2 heading) {
    return terrain.beside(position, position + rotated(kind.stand_at, heading));
}

}  // namespace hearsay
