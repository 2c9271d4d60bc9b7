#pragma once

#include "core/text/diagnostic.hpp"
#include "space/mesh/bake_job.hpp"
#include "space/mesh/nav_tile.hpp"

namespace hearsay {

/// Bakes a tile of any shape with Recast: the area where the body's centre can be. Throws InputError.
NavTile bake_voxels(const BakeJob& job, const LevelSurface& level, const MeshSettings& settings, const Location& where);

}  // namespace hearsay
