#pragma once

class rcContext;
struct rcCompactHeightfield;

namespace hearsay {

/// rcBuildLayerRegions, kept within the two bounds that it does not check. False when the ground is in more pieces than
/// Recast can number.
bool build_layer_regions(rcContext& log, rcCompactHeightfield& ground, int border_cells, int min_area_cells);

}  // namespace hearsay
