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

/// A convex polygon of the navmesh. Its corners run clockwise.
struct NavPolygon {
    std::array<Vec3, 6> all_corners;
    uint32_t corner_count = 0;
    uint32_t ref = 0;             ///< Its index in `NavMesh::polygons`.
    uint8_t terrain = 0;          ///< The id of its terrain. Plain floor is 0.
    uint32_t region = 0;          ///< Its connected component.
    uint32_t boundary_edges = 0;  ///< A bit for each edge that has no neighbouring polygon.
    Aabb3 bounds;

    std::span<const Vec3> corners() const { return {all_corners.data(), corner_count}; }
    /// The closest point in 2D: the point itself when it lies inside.
    Vec2 nearest_to(Vec2 point) const;
};

/// The way from a polygon into a neighbour, across all or part of an edge. The neighbour has one that leads back.
struct NavEdge {
    uint32_t to = 0;           ///< The neighbour's ref.
    uint32_t edge = 0;         ///< Edge `n` runs from corner `n` to the next.
    float begin = 0, end = 1;  ///< The shared part, as fractions of the edge.
};

/// The shared part of an edge. For one who leaves the polygon, with y up, `from` is on the left.
struct NavPortal {
    Vec3 from, to;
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

/// A link across a whole edge, between polygons of two nav tiles that Detour does not join by itself.
struct NavSeam {
    int tile = 0, polygon = 0, edge = 0;
    int to_tile = 0, to_polygon = 0;
};

/// The navigation mesh (navmesh), a wrapper of Detour. No result depends on earlier queries or on the thread.
class NavMesh {
public:
    /// `margin_m` is the furthest that `polygons_near` looks. Throws InputError.
    NavMesh(const NavTileData& blocks, const NavTileGrid& grid, float margin_m, const Location& where,
            std::span<const NavSeam> seams = {});

    std::span<const NavPolygon> polygons() const { return polygons_; }
    uint32_t regions() const { return regions_; }
    std::span<const NavEdge> links_of(const NavPolygon& polygon) const {
        return {links_.data() + first_links_[polygon.ref], links_.data() + first_links_[polygon.ref + 1]};
    }
    static NavPortal portal_of(const NavPolygon& polygon, const NavEdge& link) {
        const Vec3 from = polygon.all_corners[link.edge];
        const Vec3 to = polygon.all_corners[link.edge + 1 == polygon.corner_count ? 0 : link.edge + 1];
        return {from + (to - from) * link.begin, link.end == 1 ? to : from + (to - from) * link.end};
    }

    /// A superset of the polygons within the margin of the point, on any storey.
    std::span<const NavPolygon* const> polygons_near(Vec2 point) const;
    /// A superset of the polygons that overlap the box, sorted and without duplicates.
    std::vector<const NavPolygon*> polygons_in(const Aabb2& box) const;
    /// `point` is in the polygon or on its edge.
    NavPoint nav_point(const NavPolygon& polygon, Vec2 point) const;

    struct RaycastResult {
        NavPoint end;
        bool reached_end = false;
    };
    /// Follows a straight line along the surface, over slopes and steps, until the navmesh ends.
    RaycastResult raycast(const NavPoint& from, Vec2 to) const;
    /// Moves towards a near point, sliding along boundary edges.
    NavPoint slide(const NavPoint& from, Vec2 to) const;
    /// Puts a path in `scratch.turns`. Adds the polygons looked at to `work`.
    bool find_path(const NavPoint& from, const NavPoint& to, NavSearchScratch& scratch, uint32_t& work) const;

private:
    void load(const NavTileData& blocks, const NavTileGrid& grid, const Location& where);
    void link(const NavSeam& seam);
    void make_shared_query();
    void list_polygons();
    void label_regions();
    void index_polygons(const NavTileGrid& grid, float margin_m);
    const NavPolygon& polygon_of(uint32_t ref) const;
    void for_each_link(uint32_t ref, const std::function<void(const dtLink&)>& visit) const;
    /// The refs of the polygons that a path crosses, with no limit on search nodes. Empty when there is no path.
    std::vector<uint32_t> long_corridor(const NavPoint& from, const NavPoint& to, uint32_t& work) const;
    template <class Visit>
    void for_each_square(const Aabb2& box, Visit&& visit) const;

    std::shared_ptr<dtNavMesh> mesh_;
    std::shared_ptr<const dtNavMeshQuery> query_;  ///< Only for calls that use no node pool, which threads may share.
    std::shared_ptr<const dtQueryFilter> filter_;
    std::vector<NavPolygon> polygons_;
    std::vector<uint32_t> first_of_tile_, detour_refs_, first_links_{0};
    std::vector<NavEdge> links_;
    uint32_t regions_ = 0;

    // A uniform grid of the polygons near each cell. A body looks up its polygon at each step, so it stores none.
    Vec2 corner_;
    float squares_per_m_ = 1;
    int columns_ = 0, rows_ = 0;
    std::vector<uint32_t> starts_;
    std::vector<const NavPolygon*> listed_;
};

}  // namespace hearsay
