#pragma once

#include "space/mesh/nav_mesh.hpp"

namespace hearsay {

struct ImportedNavMesh {
    NavTileData blocks;
    std::vector<NavSeam> seams;
};

/// Makes Detour's data from triangles that already are a navmesh, with no sampling or erosion. Throws InputError.
ImportedNavMesh import_nav_mesh(std::span<const Triangle> triangles, const MeshSettings& settings,
                                const Location& where);

}  // namespace hearsay
