#pragma once

#include <algorithm>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "core/simd/lane_mask.hpp"
#include "space/map_reading.hpp"
#include "space/mesh/bake_cache.hpp"
#include "space/mesh/spawn_sampler.hpp"

namespace hearsay {

struct RayBatch;

/// The terrain of a 3D level: a navmesh for walking and a BVH for line of sight. A Vec2 named `position` carries its
/// height (see core/math/heights.hpp); one named `flat` does not. Safe to read from any number of threads.
///
/// The navmesh stops a walker's radius short of walls and drops. The strip in between is its *margin*. Entities may
/// stand there, and a body there steps onto the navmesh when it first moves.
class MeshTerrain {
public:
    /// Throws InputError.
    MeshTerrain(std::vector<Triangle> triangles, const MeshSettings& settings, const BakeCache& cache,
                const Location& where, MapReading reading = MapReading::full);

    const MeshSettings& settings() const { return settings_; }
    const Aabb3& bounds() const { return bounds_; }
    std::span<const Triangle> triangles() const { return solid_.triangles(); }
    const NavMesh& nav_mesh() const { return nav_; }
    float margin_m() const { return margin_m_; }
    /// A hash that is equal for levels that behave identically.
    uint64_t digest() const;
    /// The largest connected region of the navmesh that is not a roof.
    const SpawnSampler& largest_region() const { return sampler_in(everywhere()); }

    // Conversions between 3D points and packed positions.

    /// Exactly as high as the level's surface, for a position that lies on it.
    Vec3 point_of(Vec2 position) const;
    float height_of(const NavPoint& nav_point) const;
    /// Packs the point without snapping it to the ground. Its height is clamped to the range that can be stored.
    Vec2 position_of(Vec3 point) const;
    /// A position on each storey there, lowest first.
    std::vector<Vec2> storeys_at(Vec2 flat) const;
    /// Snaps to the storey there that is nearest in height. With no storey, returns the point itself.
    Vec2 ground_at(Vec3 point) const;
    /// At `flat`, on the storey of `position`, following the slopes and stairs that lie straight between them.
    Vec2 beside(Vec2 position, Vec2 flat) const;
    /// The same, but as far above the ground as `position` is.
    Vec2 drifted(Vec2 position, Vec2 flat) const;
    /// A random position in the largest connected region within the bounds. Bounds that span every height avoid roofs.
    std::optional<Vec2> random_position(const Aabb3& within, RandomKey key) const;
    Aabb3 everywhere() const { return {bounds_.low - Vec3{1, 1, 1}, bounds_.high + Vec3{1, 1, 1}}; }

    // As the Terrain methods of the same names.

    bool is_walkable(Vec2 position) const;
    bool fits(Vec2 position) const;
    std::optional<Vec2> nearest_fit(Vec2 position, float reach_m) const;
    bool line_of_sight(Vec2 from, Vec2 to) const;
    LaneMask visible_mask(const RayBatch& lines) const;
    bool can_walk(Vec2 from, Vec2 to) const;
    Vec2 slide(Vec2 from, Vec2 step) const;
    std::optional<uint32_t> region_at(Vec2 position) const;

    /// The distance at which a horizontal ray from the eye hits the level; infinite beyond `reach_m`.
    float sight_along(Vec2 position, Vec2 direction, float reach_m) const;
    /// The distance to the edge of the ground in that direction; infinite beyond `reach_m`.
    float ground_along(Vec2 position, Vec2 direction, float reach_m) const;

    /// As PathFinder::find. Adds to `work`, in the same units.
    bool find_path(Vec2 from, Vec2 to, float reach_m, std::vector<Vec2>& waypoints, uint32_t& work,
                   NavSearchScratch& scratch) const;

private:
    /// Uses only the quantized height, so it needs no raycast.
    Vec3 rough_point_of(Vec2 position) const {
        return {heights::bare(position.x), heights::bare(position.y), base_m_ + heights::rise(base_, position)};
    }
    Vec3 eye_at(Vec2 position) const { return rough_point_of(position) + Vec3{0, 0, settings_.eye_m}; }
    /// Height tolerance. Storeys are at least a walker's height apart, so only one can be this near.
    float storey_m() const { return settings_.height_m / 2; }
    /// Less than a storey, so that a position still finds its nav point after its height is quantized.
    float standing_m() const { return std::max(storey_m() - heights::step_m, storey_m() / 2); }
    std::optional<float> surface_near(Vec3 point, float within_m) const;
    /// NaN unless the polygon lies on one horizontal surface.
    float flat_floor_of(const NavPolygon& polygon) const { return flat_floors_[&polygon - nav_.polygons().data()]; }
    /// The height after a step that stays in one polygon, where that is quick to find.
    std::optional<float> height_after_step(Vec3 from, Vec2 to) const;
    LaneMask find_visible(const RayBatch& lines) const;

    Vec2 position_on(const NavPoint& nav_point) const {
        return heights::packed(at_height(nav_point.point.flat(), height_of(nav_point)));
    }
    /// Under the point, or else the nearest within the margin.
    std::optional<NavPoint> nav_point_at(Vec3 point) const;
    /// The same, but not from inside a wall.
    std::optional<NavPoint> floor_at(Vec3 point) const;
    bool can_walk_straight(const NavPoint& from, Vec3 to) const;
    /// Each polygon's nearest point, and if asked its corners, within reach and nearest first.
    std::vector<NavPoint> nav_points_near(Vec3 point, float reach_m, bool with_corners) const;
    std::optional<NavPoint> end_of_path(Vec2 to, uint32_t region, float reach_m, uint32_t& work) const;
    const SpawnSampler& sampler_in(const Aabb3& within) const;

    MeshSettings settings_;
    Aabb3 bounds_;
    float base_m_;  ///< The height from which those of positions are unpacked.
    Vec2 base_;     ///< A position at that height.
    float margin_m_;
    uint64_t baking_key_;
    NavMesh nav_;
    std::vector<uint32_t> roofs_;  ///< Regions.
    TriangleBvh solid_;
    std::vector<float> flat_floors_;  ///< By polygon.

    mutable std::mutex samplers_mutex_;
    mutable std::map<std::array<float, 6>, SpawnSampler> samplers_;  ///< One for each area that the world spawns in.
};

}  // namespace hearsay
