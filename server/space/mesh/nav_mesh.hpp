#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "space/mesh/baking.hpp"

class dtNavMesh;
class dtNavMeshQuery;
class dtQueryFilter;
struct dtLink;

namespace hearsay {

/// A convex piece of ground.
struct NavPolygon {
    std::array<Vec3, 6> all_corners;
    uint32_t corner_count = 0;
    uint32_t ref = 0;             ///< Detour's name for it.
    uint32_t region = 0;          ///< Shared by all that it is joined to.
    uint32_t boundary_edges = 0;  ///< A bit for each corner whose edge to the next has no ground beyond it.
    Aabb3 bounds;

    std::span<const Vec3> corners() const { return {all_corners.data(), corner_count}; }
    /// Seen from above: the point itself when it lies inside.
    Vec2 nearest_to(Vec2 point) const;
};

/// A point on the navigation mesh. Its height is the mesh's, which only follows the level's roughly.
struct NavPoint {
    const NavPolygon* polygon = nullptr;
    Vec3 point;
};

/// Scratch space for a path search. Detour's node pool, which takes a few megabytes, is made on first use.
struct NavSearchScratch {
    std::vector<NavPoint> turns;  ///< The last path's waypoints, its end included.
    std::shared_ptr<dtNavMeshQuery> query;
    std::vector<uint32_t> polygons, turn_polygons;
    std::vector<float> turn_coordinates;
};

/// Where a walker's centre can be, over Detour. No answer depends on what was asked before, or on which thread.
class NavMesh {
public:
    /// `margin_m` is the furthest that `polygons_near` looks. Throws InputError.
    NavMesh(const NavTileData& blocks, const NavTileGrid& grid, float margin_m, const Location& where);

    std::span<const NavPolygon> polygons() const { return polygons_; }
    uint32_t regions() const { return regions_; }

    /// Those within the margin of the point, on any storey, and some others.
    std::span<const NavPolygon* const> polygons_near(Vec2 point) const;
    /// Those that reach into the box, and some others, each once and in order.
    std::vector<const NavPolygon*> polygons_in(const Aabb2& box) const;
    /// `point` is in the polygon or on its edge.
    NavPoint nav_point(const NavPolygon& polygon, Vec2 point) const;

    struct RaycastResult {
        NavPoint end;
        bool reached_end = false;
    };
    /// Straight on, over slopes and steps, as far as there is ground.
    RaycastResult raycast(const NavPoint& from, Vec2 to) const;
    /// Towards a near point, sliding along the rim.
    NavPoint slide(const NavPoint& from, Vec2 to) const;
    /// Puts a path in `scratch.turns`. Adds the polygons looked at to `work`.
    bool find_path(const NavPoint& from, const NavPoint& to, NavSearchScratch& scratch, uint32_t& work) const;

private:
    void load(const NavTileData& blocks, const NavTileGrid& grid, const Location& where);
    void make_shared_query();
    void list_polygons();
    void label_regions();
    void index_polygons(const NavTileGrid& grid, float margin_m);
    const NavPolygon& polygon_of(uint32_t ref) const;
    void for_each_link(uint32_t ref, const std::function<void(const dtLink&)>& visit) const;
    /// The refs of the polygons that a way crosses, however many it must look at. Empty when there is no way.
    std::vector<uint32_t> long_corridor(const NavPoint& from, const NavPoint& to, uint32_t& work) const;
    template <class Visit>
    void for_each_square(const Aabb2& box, Visit&& visit) const;

    std::shared_ptr<dtNavMesh> mesh_;
    std::shared_ptr<const dtNavMeshQuery> query_;  ///< Only for calls that use no node pool, which threads may share.
    std::shared_ptr<const dtQueryFilter> filter_;
    std::vector<NavPolygon> polygons_;
    std::vector<uint32_t> first_of_tile_;
    uint32_t regions_ = 0;

    // The polygons near each square of a grid. A body finds its polygon anew at each step, so none has to be stored.
    Vec2 corner_;
    float squares_per_m_ = 1;
    int columns_ = 0, rows_ = 0;
    std::vector<uint32_t> starts_;
    std::vector<const NavPolygon*> listed_;
};

}  // namespace hearsay
