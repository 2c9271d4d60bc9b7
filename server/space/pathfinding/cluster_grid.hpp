#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "space/pathfinding/tile_costs.hpp"

namespace hearsay {

/// The sides of a square of the map. `side ^ 1` is the opposite one.
enum Side : uint8_t { north_side, south_side, west_side, east_side };
constexpr std::array<TileCoord, 4> side_steps{{{0, -1}, {0, 1}, {-1, 0}, {1, 0}}};

/// How a square of the map is connected inside, as its neighbours see it. An *entrance* is a run of tiles along a side
/// of a cluster that are open on both sides of the line. An *area* is a connected part of the square.
struct Boundary {
    /// The area of each entrance, side by side. The neighbour lists the same entrances in the same order. Areas are
    /// numbered as they first appear, so the numbers depend on the tiles alone and not on their history.
    std::vector<uint32_t> areas;
    std::array<uint32_t, 5> side_starts{};
    uint32_t area_count = 0;  ///< Of areas with an entrance. An enclosed area has a number from this up.

    std::span<const uint32_t> along(int side) const {
        return {areas.data() + side_starts[side], side_starts[side + 1] - side_starts[side]};
    }

    friend bool operator==(const Boundary&, const Boundary&) = default;
};

/// The lowest level of the path hierarchy, as in HPA* (Botea, Müller and Schaeffer): square clusters of tiles and the
/// entrances between them. It stores nothing for each tile.
class ClusterGrid {
public:
    static constexpr int side_tiles = 32;

    struct Cluster {
        Boundary boundary;
        std::array<uint32_t, 4> entrance_tiles{};  ///< For each side, a bit for each tile along it.
        bool is_one_area = false;
    };

    /// `blocked` must outlive this.
    explicit ClusterGrid(const BitPlanes& blocked);

    /// In clusters.
    int width() const { return width_; }
    int height() const { return height_; }

    static TileCoord cluster_of(TileCoord tile) { return {tile.x / side_tiles, tile.y / side_tiles}; }
    static TileBox tiles_of(TileCoord cluster) {
        const TileCoord low{cluster.x * side_tiles, cluster.y * side_tiles};
        return {low, {low.x + side_tiles - 1, low.y + side_tiles - 1}};
    }
    /// The tile that is `along` tiles along a side of a cluster, inside it.
    static TileCoord tile_on(TileCoord cluster, int side, int along);

    const Cluster& at(TileCoord cluster) const { return clusters_[cluster.y * width_ + cluster.x]; }

    /// The area of an open tile within its cluster.
    uint32_t area_at(TileCoord tile) const { return at(cluster_of(tile)).is_one_area ? 0 : find_area(tile); }

    /// Reads a cluster's tiles again. Returns whether its boundary has changed.
    bool rebuild(TileCoord cluster);

private:
    uint32_t find_area(TileCoord tile) const;

    const BitPlanes& blocked_;
    int width_, height_;
    std::vector<Cluster> clusters_;
};

}  // namespace hearsay
