#pragma once

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "core/map_link.hpp"
#include "core/math/position.hpp"
#include "core/simd/lane_mask.hpp"
#include "core/terrain_types.hpp"
#include "space/mesh/baking.hpp"
#include "space/mesh/mesh_links.hpp"
#include "space/mesh/spawn_sampler.hpp"

namespace hearsay {

struct RayBatch;

/// What a level's faces are made of, and who moves over them.
struct MeshTerrains {
    std::vector<TerrainId> of_triangles;  ///< Empty when all is plain floor.
    TerrainMask low = 0;
    std::vector<Mobility> mobilities;
    std::vector<MapLink> links;
};

/// The terrain of a 3D level: a navmesh for walking and a BVH for line of sight. Safe to read from any number of
/// threads.
///
/// The navmesh stops a walker's radius short of walls and drops. The strip in between is its *margin*. Entities may
/// stand there, and a body there steps onto the navmesh when it first moves.
///
/// Each Mobility has a *view*: a MeshTerrain whose navmesh is baked for its size, and leaves out what is closed to it.
/// The level itself is the view of a plain walker, and owns the others.
class MeshTerrain {
public:
    /// Throws InputError.
    MeshTerrain(std::vector<Triangle> triangles, const MeshSettings& settings, const BakeOptions& options = {},
                const MeshTerrains& terrains = {});

    /// For a Kind::mobility.
    const MeshTerrain& view(size_t mobility) const { return *level_->views_[mobility]; }
    /// The view of this size to which nothing is closed.
    const MeshTerrain& whole() const { return *whole_; }
    /// The same in every view. Empty off the ground.
    std::optional<TerrainId> terrain_at(Position position) const;

    /// Whether there is ground for the walker, but none for this view's size.
    bool is_too_narrow_at(Position position) const {
        return !whole().is_walkable(position) && level_->whole().is_walkable(position);
    }

    const MeshSettings& settings() const { return settings_; }
    const Aabb3& bounds() const { return bounds_; }
    std::span<const Triangle> triangles() const { return solid_.triangles(); }
    const NavMesh& nav_mesh() const { return nav_; }
    float margin_m() const { return margin_m_; }
    /// A hash that is equal for levels that behave identically.
    uint64_t digest() const { return digest_; }
    /// The largest connected region of the navmesh that is not a roof.
    const SpawnSampler& largest_region() const { return sampler_in(everywhere()); }

    float height_of(const NavPoint& nav_point) const;
    /// The height of the level's highest surface within that distance above or below the point.
    std::optional<float> surface_near(Vec3 point, float within_m) const;
    /// The point, not snapped to the ground. Its height is clamped to near the level's.
    Position position_of(Vec3 point) const;
    /// A position on each storey there, lowest first.
    std::vector<Position> storeys_at(Vec2 flat) const;
    /// Snaps to the storey there that is nearest in height. With no storey, returns the point itself.
    Position ground_at(Vec3 point) const;
    /// At `flat`, on the storey of `position`, following the slopes and stairs that lie straight between them.
    Position beside(Position position, Vec2 flat) const;
    /// The same, but as far above the ground as `position` is.
    Position drifted(Position position, Vec2 flat) const;
    /// A random position in the largest connected region within the bounds. Bounds that span every height avoid roofs.
    std::optional<Position> random_position(const Aabb3& within, RandomKey key) const;
    Aabb3 everywhere() const { return {bounds_.low - Vec3{1, 1, 1}, bounds_.high + Vec3{1, 1, 1}}; }

    // As the Terrain methods of the same names.

    bool is_walkable(Position position) const;
    bool fits(Position position) const;
    std::optional<Position> nearest_fit(Position position, float reach_m) const;
    bool line_of_sight(Position from, Position to) const;
    LaneMask visible_mask(const RayBatch& lines) const;
    bool can_walk(Position from, Position to) const;
    Position slide(Position from, Vec2 step) const;
    std::optional<uint32_t> region_at(Position position) const;

    /// The distance at which a horizontal ray from the eye hits the level; infinite beyond `reach_m`.
    float sight_along(Position position, Vec2 direction, float reach_m) const;
    /// The distance to the edge of the ground in that direction; infinite beyond `reach_m`.
    float ground_along(Position position, Vec2 direction, float reach_m) const;

    /// Under the point, or else the nearest within the margin.
    std::optional<NavPoint> nav_point_at(Vec3 point) const;
    /// The same, but not from inside a wall.
    std::optional<NavPoint> floor_at(Vec3 point) const;
    Position position_on(const NavPoint& nav_point) const {
        return Position::at(nav_point.point.flat(), height_of(nav_point));
    }
    Vec3 eye_at(Position position) const { return position.point() + Vec3{0, 0, settings_.eye_m}; }

    const MeshLinks& links() const { return links_; }

private:
    struct BakedLevel;
    static BakedLevel bake_level(std::vector<Triangle> triangles, const MeshSettings& settings,
                                 const MeshTerrains& terrains, const BakeOptions& options);
    MeshTerrain(const BakedLevel& baked, const MeshTerrains& terrains);
    MeshTerrain(const BakedLevel& baked, size_t size, TerrainMask closed, const MeshTerrain* level);

    /// Anything may lie over water, so a view leaves questions of height to `whole`.
    bool lacks_closed_ground() const { return whole_ != this; }
    /// Rounds to 1/4096 m, so that float error does not make a flat floor's height vary.
    static float rounded_height(float z) { return std::rint(z * 4096) / 4096 + 0.F; }
    /// Height tolerance. Storeys are at least a walker's height apart, so only one can be this near.
    float storey_m() const { return settings_.height_m / 2; }
    /// Less than a storey, so that a position on the surface always finds its nav point.
    float standing_m() const { return std::max(storey_m() - 0.125F, storey_m() / 2); }
    /// NaN unless the polygon lies on one horizontal surface.
    float flat_floor_of(const NavPolygon& polygon) const { return flat_floors_[&polygon - nav_.polygons().data()]; }
    /// The height after a step that stays in one polygon, where that is quick to find.
    std::optional<float> height_after_step(Vec3 from, Vec2 to) const;
    LaneMask find_visible(const RayBatch& lines) const;

    /// As `nav_point_at` and `floor_at`.
    std::optional<NavSpot> spot_at(Vec3 point) const;
    std::optional<NavSpot> floor_spot_at(Vec3 point) const;
    float height_of(NavSpot spot) const;
    /// How far the navmesh there is above or below `z`. Up to `slack_m` may be given as 0, which saves finding it.
    float rise_to(NavSpot spot, float z, float slack_m) const;
    /// Each polygon's nearest point, within reach and nearest first.
    std::vector<NavPoint> nav_points_near(Vec3 point, float reach_m) const;
    const SpawnSampler& sampler_in(const Aabb3& within) const;

    MeshSettings settings_;
    Aabb3 bounds_;
    float margin_m_;
    uint64_t digest_;
    std::shared_ptr<const TriangleBvh> shared_solid_;
    const TriangleBvh& solid_;
    NavMesh nav_;
    std::vector<uint32_t> roofs_;     ///< Regions.
    std::vector<float> flat_floors_;  ///< By polygon.
    MeshLinks links_;

    const MeshTerrain* level_;
    const MeshTerrain* whole_ = this;
    // Only the level itself has these.
    std::vector<const MeshTerrain*> views_;  ///< By Kind::mobility.
    std::vector<std::unique_ptr<const MeshTerrain>> other_views_;

    mutable std::mutex samplers_mutex_;
    mutable std::map<std::array<float, 6>, SpawnSampler> samplers_;  ///< One for each area that the world spawns in.
};

}  // namespace hearsay
