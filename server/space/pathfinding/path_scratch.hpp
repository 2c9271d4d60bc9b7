#pragma once

#include "space/mesh_paths/area_search.hpp"
#include "space/pathfinding/jump_point_search.hpp"
#include "space/pathfinding/weighted_search.hpp"

namespace hearsay {

/// One thread's buffers for PathFinder::find. They serve any terrain.
struct PathScratch {
    JumpPointSearch tiles;
    WeightedSearch weighted;
    std::vector<Vec2> tile_path;
    AreaSearch mesh;
};

}  // namespace hearsay
