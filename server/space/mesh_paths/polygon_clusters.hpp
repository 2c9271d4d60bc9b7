#pragma once

#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "space/mesh/mesh_links.hpp"

namespace hearsay {

/// The upper level of a navmesh's hierarchy. A cluster is a small connected set of polygons of one terrain. Dynamic
/// obstacles change nothing here. Safe to read from any number of threads.
class PolygonClusters {
public:
    static constexpr size_t max_polygons = 64;

    /// A way out of a cluster.
    struct Border {
        NavPortal portal;
        uint32_t to = 0;  ///< A polygon.
    };

    struct Cluster {
        Aabb2 bounds;
        TerrainId terrain = floor_terrain;
        std::vector<Border> borders;
        std::vector<const NavLink*> leaving, entering;
        std::vector<uint32_t> neighbours;  ///< The clusters that a border or a link joins it to, each once.
    };

    /// Both must outlive this.
    PolygonClusters(const NavMesh& nav, const MeshLinks& links);

    uint32_t index_of(uint32_t polygon) const { return of_polygon_[polygon]; }
    const Cluster& at(uint32_t index) const { return clusters_[index]; }

    /// By cluster, a number that is the same for those joined by open terrains and links. It ignores the direction of
    /// links, so different numbers prove that there is no path, and equal ones do not prove that there is.
    std::span<const uint32_t> regions(TerrainMask closed) const;

private:
    void grow(const NavMesh& nav, const NavPolygon& seed);
    std::vector<uint32_t> label_regions(TerrainMask closed) const;

    const MeshLinks& links_;
    std::vector<uint32_t> of_polygon_;
    std::vector<Cluster> clusters_;
    std::vector<std::pair<uint32_t, uint32_t>> touching_;  ///< Each pair of clusters that share a border.

    mutable std::mutex regions_mutex_;
    mutable std::map<TerrainMask, std::vector<uint32_t>> regions_;  ///< Filled on first use.
};

}  // namespace hearsay
