#pragma once

#include <span>
#include <vector>

#include "space/pathfinding/landmarks.hpp"
#include "space/pathfinding/region_tree.hpp"
#include "space/terrain.hpp"

namespace hearsay {

/// What searches need for bodies of one size. A tile is open when the body fits with its top left corner there.
class NavigationLayer {
public:
    /// `side` is the body's, in tiles. `terrain` must outlive this, and have no dynamic obstacle yet.
    NavigationLayer(const Terrain& terrain, int side);
    NavigationLayer(const NavigationLayer&) = delete;
    NavigationLayer& operator=(const NavigationLayer&) = delete;

    int side() const { return side_; }
    const BitPlanes& blocked() const { return blocked_; }
    const RegionTree& regions() const { return regions_; }
    const Landmarks& landmarks() const { return landmarks_; }

    /// Call it after the terrain's tiles have changed. Returns the work spent.
    uint32_t update(std::span<const TileCoord> tiles);

private:
    const Terrain& terrain_;
    int side_;
    BitPlanes spread_;  ///< Empty for a side of 1, which uses the terrain's own.
    const BitPlanes& blocked_;
    RegionTree regions_;
    Landmarks landmarks_;
};

}  // namespace hearsay
