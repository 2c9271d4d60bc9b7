#pragma once

#include <recastnavigation/Recast.h>

namespace hearsay {

/// rcBuildLayerRegions, guarded against two overflows that it does not check. False when there are more regions than
/// Recast has ids for.
bool build_layer_regions(rcContext& log, rcCompactHeightfield& ground, int border_cells, int min_area_cells);

}  // namespace hearsay
