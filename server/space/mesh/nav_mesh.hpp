#pragma once

#include <span>
#include <vector>

#include "core/terrain_types.hpp"
#include "space/mesh/polygon_grid.hpp"

namespace hearsay {

/// The navigation mesh (navmesh) of one body size. No result depends on earlier queries or on the thread.
class NavMesh {
public:
    /// It leaves out the `closed` terrains. `solid` is the level, which must outlive this. `margin_m` is the furthest
    /// that `polygons_near` looks. Polygons of two tiles are joined where they are at most `seam_m` apart in height.
    NavMesh(std::span<const NavTile> tiles, TerrainMask closed, const TriangleBvh& solid, float margin_m, float seam_m);
    NavMesh(const NavMesh&) = delete;
    NavMesh& operator=(const NavMesh&) = delete;
    ~NavMesh() = default;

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
    std::span<const NavPolygon* const> polygons_near(Vec2 point) const { return grid_.near(point); }
    /// A superset of the polygons that overlap the box, sorted and without duplicates.
    std::vector<const NavPolygon*> polygons_in(const Aabb2& box) const { return grid_.in(box); }
    /// `point` is in the polygon or on its edge.
    NavPoint nav_point(const NavPolygon& polygon, Vec2 point) const;
    NavPoint nav_point(NavSpot spot) const { return nav_point(*spot.polygon, spot.point); }

    struct RaycastResult {
        NavSpot end;
        bool reached_end = false;
    };
    /// Follows a straight line along the surface, over slopes and steps, until the navmesh ends.
    RaycastResult raycast(NavSpot from, Vec2 to) const;
    /// Moves towards a near point, sliding along boundary edges.
    NavSpot slide(NavSpot from, Vec2 to) const;

private:
    /// An edge that leaves the polygon `from`.
    struct DirectedEdge {
        uint32_t from = 0;
        NavEdge link;
    };
    /// An edge on the side of a tile.
    struct Seam {
        uint32_t polygon = 0, edge = 0;
    };

    void add_tile(const NavTile& tile, TerrainMask closed, std::vector<DirectedEdge>& edges, std::vector<Seam>& seams);
    void join_seams(std::span<const Seam> seams, float seam_m, std::vector<DirectedEdge>& edges) const;
    void list_links(std::vector<DirectedEdge>& edges);
    void label_regions();

    const TriangleBvh& solid_;
    std::vector<NavPolygon> polygons_;
    std::vector<uint32_t> first_links_, first_details_{0};  ///< By polygon, and one past the last.
    std::vector<NavEdge> links_;
    std::vector<Triangle> detail_;
    uint32_t regions_ = 0;
    PolygonGrid grid_;
};

}  // namespace hearsay
