#pragma once

#include <span>
#include <vector>

#include "model/explanation.hpp"
#include "model/ray_fan.hpp"
#include "perception/sight.hpp"

/// Buffers for raycasts. Rays are cast on demand and never stored, so a world without them pays nothing.
namespace hearsay {

struct RayScratch {
    ConeSearch search;
    ConeHits hits;
    std::vector<LocalBody> bodies;
    std::vector<float> row;
};

/// Fills one row of `fan.size()` distances for each name, with infinity where a sector is empty. A name may be null.
/// Other bodies' positions come from the scene's grids, so this is safe while they walk.
void cast_at_entities(const PerceptionContext& context, Slot self, const RayFan& fan,
                      std::span<const KindSet* const> names, std::span<float> rows, RayScratch& scratch);

/// Fills each sector with the distance to the nearest point in it, within `reach_m`, of a tile at least as high as
/// `lowest` or of the map's edge.
void cast_at_tiles(const Terrain& terrain, const Body& body, const RayFan& fan, Tile lowest, float reach_m,
                   std::span<float> sectors);

/// The value of `ray(NAME, ANGLE)`. Infinite for one who is asleep or has no rays there.
float read_ray(const PerceptionContext& context, Slot self, LabelId name, float degrees, RayScratch& scratch);

/// The nearest of anything in each sector.
std::vector<why::Ray> debug_rays(const PerceptionContext& context, Slot self);

}  // namespace hearsay
