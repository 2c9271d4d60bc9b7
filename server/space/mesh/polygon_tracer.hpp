#pragma once

#include <recastnavigation/Recast.h>

#include <memory>

#include "core/text/diagnostic.hpp"
#include "space/mesh/bake_job.hpp"
#include "space/mesh/nav_tile.hpp"

namespace hearsay {

/// Recast's area of ground with that terrain. Where two surfaces are level, the higher area wins.
constexpr unsigned char area_of(uint8_t terrain) { return static_cast<unsigned char>(terrain + 1); }

/// The steps of Recast's pipeline that turn one tile's spans into polygons. In Recast y is up, and here the origin is
/// the tile's corner at the lowest height, so that a tile is baked alike wherever it lies. Throws InputError.
class PolygonTracer {
public:
    /// `border` is in the job's samples.
    PolygonTracer(const BakeJob& job, const MeshSettings& settings, int border, HeightRange heights,
                  const Location& where);

    rcContext* log() { return &log_; }
    rcHeightfield& solid() { return *solid_; }
    rcCompactHeightfield& open() { return *open_; }
    std::array<float, 3> to_recast(Vec3 point) const;
    Vec3 from_recast(const float* point) const;

    /// Fills `open` from `solid`. Both are in voxels.
    void find_open_space(int height, int climb);
    /// Adds the polygons of `open` to the tile.
    void trace(float outline_error_cells, NavTile& tile);
    /// Adds the detail of the polygons that were just traced, and their range of heights.
    void add_detail(NavTile& tile);

    /// Refuses the level if a step of Recast failed.
    void need(bool succeeded) const;

private:
    template <class Thing>
    using Owned = std::unique_ptr<Thing, void (*)(Thing*)>;
    template <class Thing>
    static Owned<Thing> owned(Thing* thing, void (*free)(Thing*)) {
        if (thing == nullptr) throw std::bad_alloc();
        return {thing, free};
    }

    BakedPolygon polygon_at(int index, uint32_t first_in_tile) const;

    const BakeJob& job_;
    const Location& where_;
    float cell_m_, base_m_;
    int border_;
    rcContext log_{false};
    Owned<rcHeightfield> solid_ = owned(rcAllocHeightfield(), rcFreeHeightField);
    Owned<rcCompactHeightfield> open_ = owned(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    Owned<rcPolyMesh> polygons_ = owned(rcAllocPolyMesh(), rcFreePolyMesh);
};

}  // namespace hearsay
