#pragma once

#include "core/text/diagnostic.hpp"
#include "space/mesh/bake_job.hpp"
#include "space/mesh/nav_tile.hpp"

namespace hearsay {

/// Makes one tile of triangles that already are a navmesh, with no sampling or erosion. Throws InputError.
NavTile import_nav_mesh(const LevelSurface& level, const MeshSettings& settings, const Location& where);

}  // namespace hearsay
