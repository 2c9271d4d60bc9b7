// Open land is one unbroken *sheet* of faces that point up, with nothing on it but *overlays*: roads and the like that
// lie within a step of it, and `low` surfaces such as water. It has a single storey, so it needs no voxels.
#pragma once

#include <optional>

#include "core/text/diagnostic.hpp"
#include "space/mesh/bake_job.hpp"
#include "space/mesh/nav_tile.hpp"

namespace hearsay {

/// The job with a cheaper method than voxels, if its square allows one. With a `coarseness` of 1, only `plain` is.
std::optional<BakeJob> as_open_land(const BakeJob& job, const LevelSurface& level, const MeshSettings& settings,
                                    int coarseness);

/// Bakes a result of `as_open_land`. Throws InputError.
NavTile bake_open_land(const BakeJob& job, const LevelSurface& level, const MeshSettings& settings,
                       const Location& where);

/// The part of the job's square and border that lies within the level.
Aabb2 covered_part(const BakeJob& job, const LevelSurface& level, const MeshSettings& settings);

/// The point of a face that points up that is nearest to `point`, as seen from above.
inline Vec2 nearest_on_face(const Triangle& face, Vec2 point) {
    return nearest_in_polygon(std::array{face.a, face.c, face.b}, point);
}

/// The height of the highest of the faces over the point, or else of the one that comes nearest to it.
float top_of(std::span<const uint32_t> faces, const LevelSurface& level, Vec2 point);

}  // namespace hearsay
