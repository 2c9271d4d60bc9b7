#pragma once

#include <vector>

#include "space/mesh_paths/mesh_search.hpp"
#include "space/nearest_fit.hpp"
#include "space/pathfinding/cluster_search.hpp"
#include "space/pathfinding/path_request.hpp"

namespace hearsay {

/// The whole state of a hierarchical search, which PathFinder::advance runs a slice at a time. It is plain
/// data, so it can be hashed and saved.
struct HierarchicalSearch {
    enum class Stage : uint8_t {
        endpoints,  ///< Finding where the path can end.
        corridor,   ///< Searching the clusters, from the end to the start.
        refining,   ///< Following the corridor on tiles, a few clusters at a time.
        checking,   ///< Testing that no tile has been blocked on the finished part since.
    };

    PathRequest request;
    Stage stage = Stage::endpoints;
    NearestFitSearch end_search;  ///< From `corridor` on, it holds the end.
    ClusterSearch corridor;
    TileCoord tile;          ///< The start, and then how far the path has been refined.
    uint32_t node = 0;       ///< The last node of the corridor that refining has aimed for.
    uint32_t checked = 0;    ///< Waypoints.
    std::vector<Vec2> path;  ///< With its start.
    MeshSearch on_mesh;      ///< On a 3D level, it takes the place of all the above but the request.

    /// The path that was found, from that index on.
    std::vector<Position> waypoints(size_t first) const {
        if (!on_mesh.path.empty()) return {on_mesh.path.begin() + static_cast<ptrdiff_t>(first), on_mesh.path.end()};
        std::vector<Position> all;
        for (size_t at = first; at < path.size(); ++at) all.push_back(Position::on_tiles(path[at]));
        return all;
    }

    /// Once found: whether the path stops short of the end, because it has as many waypoints as were allowed.
    bool is_partial() const { return path.empty() ? on_mesh.is_partial() : path.back() != end_search.nearest; }

    HEARSAY_FIELDS(request, stage, end_search, corridor, tile, as_plain(node), as_plain(checked), as_plain(path),
                   on_mesh)
};

}  // namespace hearsay
