#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "space/mesh/obstacle_boxes.hpp"
#include "space/mesh_paths/cut_polygon.hpp"
#include "space/mesh_paths/polygon_clusters.hpp"
#include "space/pathfinding/path_request.hpp"

namespace hearsay {

/// A node of a NavGraph: a polygon, a piece of one, or a whole cluster.
struct NavArea {
    static constexpr uint64_t cluster_bit = 1U << 31U;

    uint64_t key = 0;                     ///< It names the same area in a later graph, if that still has it.
    const NavPolygon* polygon = nullptr;  ///< Of a cluster, the one by which it was entered.
    const PolygonPiece* piece = nullptr;
    float cost = 0;  ///< Of a metre.

    bool is_cluster() const { return (key & cluster_bit) != 0; }
};

/// A point, and the area that it lies in.
struct NavPlace {
    NavArea area;
    Vec3 point;  ///< Its height is rough.
};

struct NavExit {
    NavArea to;
    NavPortal portal;  ///< Of a link, its two ends in the order of the search.
    const NavLink* link = nullptr;
};

/// The navmesh as one request finds it: without closed terrain, and cut around obstacles and avoided circles. It cuts a
/// polygon when it first meets it, and lasts for one slice of a search, so a change of obstacles has nothing to update.
class NavGraph {
public:
    /// A path keeps this far from an obstacle, beyond the body's radius.
    static constexpr float clearance_m = 0.03F;

    struct Scope {
        bool by_clusters = false;          ///< A cluster with nothing to cut is one area.
        bool is_backward = false;          ///< Links lead from their ends to their starts.
        std::span<const uint32_t> within;  ///< The only clusters that may be entered, sorted. All, when empty.
    };

    NavGraph(const MeshTerrain& ground, const PolygonClusters& clusters, const ObstacleBoxes& boxes,
             const PathRequest& request);

    const MeshTerrain& ground() const { return ground_; }
    const PolygonClusters& clusters() const { return clusters_; }
    const TravelCosts& costs() const { return costs_; }
    /// How far a point may be from where it should be, at the level's distance from the origin.
    float rounding_m() const { return rounding_m_; }
    const NavPolygon& polygon(uint32_t ref) const { return nav_.polygons()[ref]; }

    /// Exactly on the ground.
    Position position_of(const NavPlace& place) const;

    /// The open place of the polygon that is nearest to the point, if one is within that distance.
    std::optional<NavPlace> place_near(const NavPoint& point, float within_m);
    /// The area with that key, or else the one that has taken its place at the point.
    std::optional<NavArea> find_area(uint64_t key, const NavPoint& point);
    /// Adds each of the polygon's areas' nearest point to `point`, and its corners.
    void add_places_of(const NavPolygon& polygon, Vec2 point, std::vector<NavPlace>& places);
    /// Valid until the next call.
    std::span<const NavExit> exits_of(const NavArea& area);

    Scope scope;
    uint32_t work = 0;  ///< In the units of PathResult::work.

private:
    /// Null for a polygon that is whole.
    const std::vector<PolygonPiece>* pieces_of(const NavPolygon& polygon);
    bool lies_under(const NavPolygon& polygon, const ObstacleBox& box, const Footprint& footprint);
    bool is_whole(uint32_t cluster);
    bool may_enter(const NavPolygon& polygon) const;
    /// The whole polygon, or its cluster. Empty for a polygon that is cut.
    std::optional<NavArea> whole_area(const NavPolygon& polygon);
    NavPlace place_in(const NavPolygon& polygon, const PolygonPiece& piece, Vec2 local) const;

    void add_exits(const NavPolygon& next, const NavPortal& portal, float first, float last);
    void add_link(const NavLink& link, const NavArea& area);

    const MeshTerrain& ground_;
    const NavMesh& nav_;
    const MeshLinks& links_;
    const PolygonClusters& clusters_;
    const ObstacleBoxes& boxes_;
    const PathRequest& request_;
    const TravelCosts& costs_;
    float rounding_m_;
    bool has_overlays_;
    std::unordered_map<uint32_t, std::optional<std::vector<PolygonPiece>>> cut_;  ///< Areas point into it.
    boost::unordered_flat_map<uint32_t, bool> whole_clusters_;
    std::vector<NavExit> exits_;
};

}  // namespace hearsay
