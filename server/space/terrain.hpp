#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/math/position.hpp"
#include "core/simd/float4.hpp"
#include "core/simd/lane_mask.hpp"
#include "core/terrain_types.hpp"
#include "space/occlusion/occlusion_grid.hpp"
#include "space/pathfinding/walkability_grid.hpp"

namespace hearsay {

enum class Tile : uint8_t {
    floor,
    low,  ///< Stops walking only.
    wall  ///< Stops walking and sight.
};

class MeshTerrain;
class TerrainMap;
class ObstacleBoxes;

/// Static collision, walkability and line of sight, on tiles or a 3D mesh. Positions are in metres, and everything
/// outside is wall. On tiles, a body is a square of half side `radius`. Safe to read from any number of threads.
///
/// On a mesh, a body's size is that of its view.
class Terrain {
public:
    /// In tiles. Further out, a float could no longer tell positions within a tile apart well enough.
    static constexpr int max_side = 32768;

    /// `tiles` runs row by row.
    Terrain(int width, int height, float tile_size_m, std::vector<Tile> tiles);
    /// A 3D level, which has no tiles.
    explicit Terrain(std::shared_ptr<const MeshTerrain> mesh);

    /// `ids` has each tile's terrain, or is empty. A tile of a `low` terrain stops walking.
    static Terrain with_terrains(int width, int height, float tile_size_m, std::vector<Tile> tiles,
                                 std::vector<TerrainId> ids, TerrainMask low);
    /// Call it once, while the map is loaded.
    void add_views(TerrainMask low, std::span<const Mobility> mobilities);

    /// The map as it is for a Kind::mobility: what is closed to that is `low`, and what is open is floor.
    const Terrain& view(size_t mobility) const { return mobility == 0 ? *this : views_[mobility - 1]; }
    size_t view_count() const { return views_.size() + 1; }
    /// The terrains and types of link that stop a body in this view.
    TerrainMask closed() const { return closed_; }

    /// Empty in a wall and off the ground.
    std::optional<TerrainId> terrain_at(Position position) const;
    /// Row by row. Empty on a mesh, and where no terrain is named and every kind is a plain walker.
    std::span<const TerrainId> terrain_ids() const;
    const TerrainMap* terrain_map() const { return terrain_map_.get(); }

    const MeshTerrain* mesh() const { return mesh_.get(); }
    /// Starts at the origin, except on a mesh.
    const Aabb2& bounds() const { return bounds_; }
    DistanceMetric metric() const { return {mesh_ != nullptr}; }
    Position nearest_on_map(Position position) const {
        const auto [low, high] = bounds_;
        return position.level_at({std::clamp(position.x, low.x, high.x), std::clamp(position.y, low.y, high.y)});
    }
    /// Whether bodies at these heights are close enough to touch.
    bool are_on_one_storey(float z, float other_z) const { return std::abs(z - other_z) < touching_rise_m_; }

    /// The position at `flat` that is on the same storey as `position`.
    Position beside(Position position, Vec2 flat) const {
        return mesh_ ? beside_on_mesh(position, flat) : Position::on_tiles(flat);
    }
    /// An input point, not snapped to the ground. On tiles its height is dropped.
    Position position_of(Vec3 point) const;
    /// An input point, snapped to the storey there that is nearest in height.
    Position ground_at(Vec3 point) const;
    /// The same for a point in the rules. Without `z`, it is as high as `asker`.
    Position ground_at(Vec2 flat, std::optional<float> z, Position asker) const {
        return ground_at(at_height(flat, z.value_or(asker.z)));
    }

    int width() const { return width_; }
    int height() const { return height_; }
    float tile_size_m() const { return tile_size_m_; }
    Vec2 size_m() const { return bounds_.high - bounds_.low; }
    std::span<const Tile> tiles() const { return tiles_; }
    /// A bit for each tile that is `lowest` or higher, which must be `low` or `wall`.
    const BitPlane& tiles_from(Tile lowest) const { return lowest == Tile::wall ? occlusion_.plane() : solid(); }

    /// Whether the point lies on floor. False for one that is not finite.
    bool is_walkable(Position position) const {
        const Vec2 at = in_tiles(position.flat());
        if (!is_inside({at, at})) return mesh_ && is_walkable_on_mesh(position);
        return !solid().at(static_cast<int>(at.x), static_cast<int>(at.y));
    }

    /// Whether a body there overlaps only floor.
    bool fits(Position position, float radius) const;

    /// The nearest position within `reach_m` where the body fits.
    std::optional<Position> nearest_fit(Position position, float radius, float reach_m) const;

    /// Whether no wall lies on the line. The same in both directions, and never through a corner where two walls touch.
    bool line_of_sight(Position from, Position to) const {
        if (mesh_) return line_of_sight_on_mesh(from, to);
        return occlusion_.line_of_sight(from.flat(), to.flat()) ||
               (blocked_count_ > 0 && sees_past_own_tiles(from.flat(), to.flat()));
    }

    /// `line_of_sight` along many lines at once.
    LaneMask visible_mask(const RayBatch& lines) const {
        if (blocked_count_ > 0) return visible_mask_past_own_tiles(lines);
        return mesh_ ? visible_mask_on_mesh(lines) : occlusion_.visible_mask(lines);
    }

    void prefetch_beyond(Vec2 eye) const { occlusion_.prefetch_beyond(eye); }
    void prefetch_around(Vec2 position) const { occlusion_.prefetch_around(position); }

    /// Whether a body can walk the straight line. One that starts overlapping a wall may walk out of it.
    bool can_walk(Position from, Position to, float radius) const;

    /// Where a body ends after a step of any length, sliding along what stops it. docs/maps.md gives the rule.
    Position slide(Position from, Vec2 step, float radius) const {
        const Position to = from.level_at(from + step);
        return is_step_clear(splat_pair(from.flat()), splat_pair(from.flat()) + splat_pair(step), half_side(radius))
                   ? to
                   : slide_near_walls(from, step, radius);
    }

    /// A body's radius in tiles. It is at least `skin_`, which keeps a centre off the exact edge of a wall.
    float half_side(float radius) const { return std::max(skin_, radius * tiles_per_m_); }

    /// Fast path: whether the box that a body sweeps between two positions, each given as (x, y, x, y), is all floor.
    /// False for a box of more than three rows, and on a mesh.
    bool is_step_clear(Float4 from, Float4 to, float half_side) const {
        constexpr Float4 outwards{-1, -1, 1, 1};
        const Float4 reach = max(from * outwards, to * outwards) * tiles_per_m_ + half_side;
        return all_of(reach < outer_reach_) && solid().is_small_and_clear(truncate(reach * outwards));
    }

    /// Prefetches the tiles that a step from there will test.
    void prefetch_under(Position position) const {
        const Float4 at = float4_of(position, position) * tiles_per_m_ + Float4{0, -0.5F, 0, 0.5F};
        solid().prefetch(truncate(min(max(at, Float4{}), float4_of(extent_, extent_))));
    }

    /// Nearest-neighbour search: calls `search` with a doubling radius until it succeeds or has covered the map.
    void widen_until(std::predicate<float> auto search) const {
        constexpr float first_m = 8;
        const float beyond_all_m = 2 * (length(size_m()) + first_m);
        for (float reach_m = first_m; reach_m < beyond_all_m && !search(reach_m);) reach_m *= 2;
    }

    /// Whether floor joins the two points, ignoring body size and dynamic obstacles. Constant time.
    bool are_connected(Position a, Position b) const;

    /// The same number for points that `are_connected`, and `no_region` for one that is not on floor.
    uint32_t region_at(Position position) const {
        if (mesh_) return region_on_mesh(position);
        const Vec2 at = in_tiles(position.flat());
        const bool on_floor =
            is_inside({at, at}) && !floor_.as_labelled().at(static_cast<int>(at.x), static_cast<int>(at.y));
        return on_floor ? floor_.region(tile_at(at)) : no_region;
    }
    static constexpr uint32_t no_region = 0xffffffff;

    /// Empty outside the map.
    std::optional<TileCoord> tile_under(Position position) const;
    Aabb2 bounds_of(TileCoord tile) const;

    /// A copy that can take dynamic obstacles. It allocates all that they need, so that the first costs no more.
    Terrain mutable_copy() const;

    /// Adds or removes a dynamic obstacle on a mutable copy of `map`. A blocked tile is a wall, but does not hide what
    /// is inside it. No other thread may be reading.
    void set_blocked(TileCoord tile, bool is_blocked, const Terrain& map);

    /// The dynamic obstacles of a 3D level. Change them only in a mutable copy, while no other thread is reading.
    const ObstacleBoxes& boxes() const { return *boxes_; }
    ObstacleBoxes& mutable_boxes() { return *boxes_; }

private:
    friend class NavigationLayer;
    friend struct NearestFitSearch;
    friend class PathFinder;
    friend class TileQuery;
    friend class WallSlider;

    Vec2 in_tiles(Vec2 position) const { return position * tiles_per_m_; }
    const BitPlane& solid() const { return floor_.blocked().rows; }

    /// In tiles, as are the boxes below. A NaN in `to` propagates.
    Aabb2 swept_box(Vec2 from, Vec2 to, float radius) const {
        const float half = half_side(radius);
        const Vec2 low = in_tiles({std::min(to.x, from.x), std::min(to.y, from.y)});
        const Vec2 high = in_tiles({std::max(to.x, from.x), std::max(to.y, from.y)});
        return {low - Vec2{half, half}, high + Vec2{half, half}};
    }

    bool is_inside(const Aabb2& box) const {
        return box.low.x >= 0 && box.low.y >= 0 && box.high.x < extent_.x && box.high.y < extent_.y;
    }

    static TileCoord tile_at(Vec2 at) { return {static_cast<int>(at.x), static_cast<int>(at.y)}; }

    bool is_clear(const Aabb2& box) const {
        return is_inside(box) && !solid().any_in(tile_at(box.low), tile_at(box.high));
    }

    /// The largest half side, up to `half`, that fits at a point on floor.
    float room_at(Vec2 at, float half) const;

    /// How many tiles wide a gap must be for the body.
    int side_in_tiles(float radius) const;

    void make_mutable();
    bool can_walk_on_tiles(Vec2 from, Vec2 to, float radius) const;
    bool can_walk_out(Vec2 from, Vec2 to, float radius) const;
    Position slide_near_walls(Position from, Vec2 step, float radius) const;
    bool sees_past_own_tiles(Vec2 from, Vec2 to) const;
    LaneMask visible_mask_past_own_tiles(const RayBatch& lines) const;

    [[gnu::cold]] std::optional<TerrainId> terrain_on_mesh(Position position) const;
    bool fits_on_mesh(Position position, float radius) const;
    std::optional<Position> nearest_fit_on_mesh(Position position, float radius, float reach_m) const;
    bool can_walk_on_mesh(Position from, Position to, float radius) const;
    Position slide_on_mesh(Position from, Vec2 step, float radius) const;
    [[gnu::cold]] bool is_walkable_on_mesh(Position position) const;
    [[gnu::cold]] bool line_of_sight_on_mesh(Position from, Position to) const;
    [[gnu::cold]] LaneMask visible_mask_on_mesh(const RayBatch& lines) const;
    [[gnu::cold]] uint32_t region_on_mesh(Position position) const;
    [[gnu::cold]] Position beside_on_mesh(Position position, Vec2 flat) const;

    int width_, height_;
    float tile_size_m_, tiles_per_m_;
    Vec2 extent_;  ///< In tiles.
    float skin_;   ///< Skin width in tiles: the wall overlap that is tolerated, a few times the rounding of a position.
    Float4 outer_reach_;  ///< The map's limits for a body: left, top, right and bottom.
    std::shared_ptr<const MeshTerrain> mesh_;
    std::shared_ptr<ObstacleBoxes> boxes_;  ///< Null on tiles.
    float touching_rise_m_ = std::numeric_limits<float>::infinity();
    int blocked_count_ = 0;
    Aabb2 bounds_;
    bool has_low_tiles_;  ///< Without any, what stops walking is what stops sight.
    std::vector<Tile> tiles_;
    WalkabilityGrid floor_;
    OcclusionGrid occlusion_;
    BitPlane dynamic_blocked_;  ///< Empty but in a mutable copy.
    TerrainMask closed_ = terrain_bit(low_terrain);
    std::shared_ptr<const TerrainMap> terrain_map_;
    std::vector<Terrain> views_;  ///< Empty in a view.
};

}  // namespace hearsay
