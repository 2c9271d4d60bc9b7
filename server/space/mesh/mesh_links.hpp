#pragma once

#include <span>
#include <vector>

#include "core/map_link.hpp"
#include "core/math/position.hpp"
#include "space/mesh/nav_mesh.hpp"

namespace hearsay {

class MeshTerrain;

/// One direction of a link of the map, with its ends on one navmesh.
struct NavLink {
    NavPoint from, to;   ///< Exactly as high as the ground.
    uint32_t index = 0;  ///< In `MapSource::links`.
    TerrainId type = floor_terrain;
};

/// The off-mesh links of one navmesh. It leaves out a link that has an end where the navmesh has no ground.
class MeshLinks {
public:
    MeshLinks() = default;
    MeshLinks(const MeshTerrain& ground, std::span<const MapLink> links);

    bool empty() const { return by_start_.empty(); }
    std::span<const NavLink> all() const { return by_start_; }
    std::span<const NavLink> leaving(const NavPolygon& polygon) const;
    std::span<const NavLink> entering(const NavPolygon& polygon) const;
    /// The cheapest link that joins two successive waypoints of a path. Null where they are joined by walking.
    const NavLink* between(Position from, Position to, const TravelCosts& costs) const;
    /// The same number for regions of the navmesh that links join, in either direction.
    uint32_t joined_region(uint32_t region) const { return empty() ? region : joined_regions_[region]; }

private:
    std::vector<NavLink> by_start_, by_end_;  ///< Sorted by polygon.
    std::vector<NavLink> by_point_;           ///< Sorted by the start's x.
    std::vector<uint32_t> joined_regions_;
};

}  // namespace hearsay
