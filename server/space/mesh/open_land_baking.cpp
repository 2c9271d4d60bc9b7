// Baking open land.
#include "space/mesh/open_land.hpp"
#include "space/mesh/polygon_tracer.hpp"

namespace hearsay {
namespace {

/// The top surface at the centre of each coarse cell.
class LandSamples {
public:
    struct Sample {
        float z = -INFINITY;
        uint8_t terrain = 0;
        bool is_low = false, is_walkable = false;
    };

    LandSamples(const BakeJob& job, const LevelSurface& level, const MeshSettings& settings)
        : side_(job.square.side / job.coarseness),
          cell_m_(settings.cell_m * static_cast<float>(job.coarseness)),
          corner_(job.square.point_at(0, 0, settings.cell_m)),
          samples_(static_cast<size_t>(side_) * side_) {
        const GroundTest is_ground(settings);
        for (const uint32_t face : job.triangles) cover(level, face, is_ground(level.triangles[face]));

        // An outline may run through a cell's corner, and then stray from there.
        const float clearance_m = settings.radius_m + (0.71F + outline_error_cells) * cell_m_;
        for (const uint32_t face : job.triangles)
            if (!is_ground(level.triangles[face])) keep_clear_of(level.triangles[face], clearance_m, settings.climb_m);
        const Aabb2 whole = box_with_border(job.square, settings);
        const Aabb2 covered = covered_part(job, level, settings);
        const auto inset = [&](float rim, float otherwise, float by_m) { return rim == otherwise ? rim : rim + by_m; };
        const Aabb2 allowed{
            {inset(covered.low.x, whole.low.x, clearance_m), inset(covered.low.y, whole.low.y, clearance_m)},
            {inset(covered.high.x, whole.high.x, -clearance_m), inset(covered.high.y, whole.high.y, -clearance_m)}};
        for_each_in(whole, [&](Sample& sample, Vec2 centre) { sample.is_walkable &= allowed.contains(centre); });
    }

    static constexpr float outline_error_cells = 1;

    int side() const { return side_; }
    /// Past the sides, the nearest sample repeats.
    const Sample& at(int column, int row) const {
        return samples_[static_cast<size_t>(std::clamp(row, 0, side_ - 1)) * side_ + std::clamp(column, 0, side_ - 1)];
    }

private:
    template <class Visit>
    void for_each_in(const Aabb2& box, Visit&& visit) {
        const auto index_at = [&](float metres) {
            return static_cast<int>(std::clamp(metres / cell_m_, 0.F, static_cast<float>(side_ - 1)));
        };
        const Vec2 low = box.low - corner_, high = box.high - corner_;
        for (int row = index_at(low.y), last_row = index_at(high.y); row <= last_row; ++row)
            for (int column = index_at(low.x), last = index_at(high.x); column <= last; ++column)
                visit(samples_[static_cast<size_t>(row) * side_ + column],
                      corner_ + Vec2{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F} * cell_m_);
    }

    void cover(const LevelSurface& level, uint32_t face, bool is_walkable) {
        const Triangle& triangle = level.triangles[face];
        const uint8_t terrain = level.terrain_of(face);
        // As among voxels, an overlay that is level with the sheet lies on top of it.
        const float lift_m = terrain == 0 ? 0 : voxel_height_m;
        for_each_in(plan_bounds(triangle), [&](Sample& sample, Vec2 centre) {
            const PlaneSample plane = sample_plane(triangle, centre);
            if (plane.inside >= 0 && std::pair(plane.z + lift_m, terrain) > std::pair(sample.z, sample.terrain))
                sample = {plane.z + lift_m, terrain, level.is_low(face), is_walkable};
        });
    }

    void keep_clear_of(const Triangle& steep, float clearance_m, float climb_m) {
        for_each_in(grown(plan_bounds(steep), clearance_m), [&](Sample& sample, Vec2 centre) {
            if (!sample.is_walkable) return;
            const Vec2 nearest = nearest_on_face(steep, centre);
            if (distance_squared(nearest, centre) > square(clearance_m)) return;
            // Swimmers pass over a steep bed.
            sample.is_walkable = sample.is_low && sample_plane(steep, nearest).z < sample.z - climb_m;
        });
    }

    int side_;
    float cell_m_;
    Vec2 corner_;
    std::vector<Sample> samples_;
};

NavTile plain_square(const BakeJob& job, const LevelSurface& level, float cell_m) {
    BakedPolygon polygon{.corner_count = 4, .terrain = level.terrain_of(job.triangles.front())};
    for (size_t at = 0; const Vec2 corner : corners_of(job.square.box(cell_m))) {
        polygon.corners[at] = at_height(corner, 0);
        polygon.neighbours[at++] = BakedPolygon::seam;
    }
    return {{polygon}};
}

/// The samples are traced as one level floor. Their true heights would only part cells that a slope joins.
NavTile traced_samples(const BakeJob& job, const LevelSurface& level, const MeshSettings& settings,
                       const Location& where) {
    constexpr int border = 1, headroom = 3;
    const LandSamples samples(job, level, settings);
    PolygonTracer tracer(job, settings, border, {0, 1}, where);
    for (int row = -border; row < samples.side() + border; ++row)
        for (int column = -border; column < samples.side() + border; ++column)
            if (const LandSamples::Sample& sample = samples.at(column, row); sample.is_walkable)
                tracer.need(rcAddSpan(tracer.log(), tracer.solid(), column + border, row + border, 0, 1,
                                      area_of(sample.terrain), 0));
    tracer.find_open_space(headroom, 0);
    NavTile tile;
    tracer.trace(LandSamples::outline_error_cells, tile);
    return tile;
}

}  // namespace

NavTile bake_open_land(const BakeJob& job, const LevelSurface& level, const MeshSettings& settings,
                       const Location& where) {
    NavTile tile = job.method == BakeMethod::plain ? plain_square(job, level, settings.cell_m)
                                                   : traced_samples(job, level, settings, where);
    for (BakedPolygon& polygon : tile.polygons) {
        Aabb2 box{polygon.corners[0].flat(), polygon.corners[0].flat()};
        HeightRange range;
        for (Vec3& corner : std::span(polygon.corners).first(polygon.corner_count)) {
            corner.z = top_of(job.triangles, level, corner.flat());
            box = plan_bounds({at_height(box.low, 0), at_height(box.high, 0), corner});
            range.add({corner.z, corner.z});
        }
        for (const uint32_t face : job.triangles)
            if (overlap(plan_bounds(level.triangles[face]), box)) range.add(heights_over(level.triangles[face], box));
        polygon.low_m = range.low_m;
        polygon.high_m = range.high_m;
        polygon.is_open_land = 1;
    }
    return tile;
}

}  // namespace hearsay
