#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <vector>

#include "space/terrain.hpp"

namespace hearsay {

struct PathScratch;

struct PathRequest {
    Vec2 from, to;
    float radius = 0;
    /// When the body cannot get to `to`, the path ends at the nearest position this close to it that has it in sight.
    float reach_m = 0;
};

struct PathResult {
    bool found = false;
    uint32_t work = 0;  ///< In units of about one tile visited. Depends on the request and the terrain alone.
};

/// Pathfinding on one terrain: jump point search and string pulling on tiles, or Detour on a navmesh. `find` may be
/// called from any number of threads at once.
class PathFinder {
public:
    /// Requests may use only the collision radii in `radii`. `terrain` must outlive this, and must not move.
    PathFinder(const Terrain& terrain, std::span<const float> radii);

    /// Replaces `waypoints` with the points to walk to in turn, the end included and the start left out.
    PathResult find(const PathRequest& request, std::vector<Vec2>& waypoints, PathScratch& scratch) const;

    /// For a single search: it allocates its own scratch space.
    PathResult find(const PathRequest& request, std::vector<Vec2>& waypoints) const;

    /// Call it after Terrain::set_blocked. The terrain must have had no dynamic obstacle when this was constructed.
    void note_change(TileCoord tile);

private:
    class PathQuery;

    const Terrain& terrain_;
    /// By a body's side in tiles, from 2 up. A tile is open when the body fits with its top left corner there.
    std::map<int, WalkabilityGrid> wide_walkability_;
};

}  // namespace hearsay
