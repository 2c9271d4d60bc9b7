#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "space/pathfinding/cluster_grid.hpp"

namespace hearsay {

/// Connected regions that follow changes to the tiles. Each node of the tree joins the areas of 4 by 4 squares of the
/// level below. A change is passed upwards only while it alters a boundary.
class RegionTree {
public:
    /// `blocked` must outlive this.
    explicit RegionTree(const BitPlanes& blocked);

    const ClusterGrid& clusters() const { return clusters_; }

    /// The same number for open tiles that are joined edge to edge, until the next `update`.
    uint64_t region_at(TileCoord tile) const;

    /// Whether two open tiles have the same region. It climbs no higher than it must.
    bool are_connected(TileCoord a, TileCoord b) const;

    /// Call it after tiles have changed. Returns the work spent.
    uint32_t update(std::span<const TileCoord> tiles);

private:
    static constexpr int fan = 4;

    struct Node {
        Boundary boundary;
        std::array<uint32_t, fan * fan + 1> child_starts{};  ///< In `joined`.
        std::vector<uint32_t> joined;                        ///< This node's area for each area of each child.
    };

    struct Level {
        int width = 0, height = 0;
        std::vector<Node> nodes;
    };

    /// An area of one square. Level 0 is the clusters.
    struct Area {
        uint32_t level;
        TileCoord square;
        uint32_t number;

        friend bool operator==(const Area&, const Area&) = default;
    };

    Area area_at(TileCoord tile) const { return {0, ClusterGrid::cluster_of(tile), clusters_.area_at(tile)}; }
    bool climb(Area& area) const;
    const Boundary& boundary_at(size_t level, TileCoord square) const;
    bool rebuild(size_t level, TileCoord square, uint32_t& work);

    ClusterGrid clusters_;
    std::vector<Level> levels_;  ///< From level 1 up to the root.
    Boundary outside_;
};

}  // namespace hearsay
