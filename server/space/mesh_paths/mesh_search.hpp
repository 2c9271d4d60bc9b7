#pragma once

#include "space/mesh_paths/area_search.hpp"

namespace hearsay {

/// What a HierarchicalSearch holds on a navmesh. It names only polygons and points, so it outlasts a change of
/// obstacles.
struct MeshSearch {
    /// It runs from the end to the start, so that it soon gives up on an end that is shut in.
    AreaSearch corridor;
    uint32_t restarts = 0;

    std::vector<Position> path;  ///< With its start. Empty until the corridor is found.
    uint32_t node = 0;           ///< Of the corridor: how far the path has been refined.
    // The path's last segment, which the next part may straighten.
    uint32_t last_polygon = 0, previous_polygon = 0;
    float segment_cost = 0;  ///< At 0, the segment stays as it is.

    bool is_partial() const { return corridor.nodes[node].parent != node; }

    HEARSAY_FIELDS(corridor, as_plain(restarts), as_position(path), as_plain(node), as_plain(last_polygon),
                   as_plain(previous_polygon), segment_cost)
};

}  // namespace hearsay
