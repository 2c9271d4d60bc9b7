#pragma once

#include <vector>

#include "space/mesh_paths/mesh_search.hpp"
#include "space/mesh_paths/polygon_clusters.hpp"
#include "space/pathfinding/path_request.hpp"

namespace hearsay {

class Terrain;

/// PathFinder's part for one navmesh. Its methods are as those of the same names there.
class MeshPathFinder {
public:
    /// `terrain` gives the obstacles. Both must outlive this.
    MeshPathFinder(const Terrain& terrain, const MeshTerrain& ground);

    /// A* over polygons.
    PathResult find_directly(const PathRequest& request, std::vector<Position>& waypoints, AreaSearch& scratch,
                             uint32_t work_limit) const;
    /// A* over clusters, and then over the polygons of a few clusters at a time.
    PathResult advance(const PathRequest& request, MeshSearch& search, AreaSearch& scratch, uint32_t work_limit,
                       size_t max_waypoints) const;

private:
    const Terrain& terrain_;
    const MeshTerrain& ground_;
    PolygonClusters clusters_;
};

}  // namespace hearsay
