#pragma once

#include <span>
#include <vector>

#include "core/terrain_types.hpp"
#include "space/pathfinding/tile_costs.hpp"

namespace hearsay {

enum class Tile : uint8_t;

/// The terrain of each tile, with a summary for each block of tiles. It never changes.
class TerrainMap {
public:
    /// Both run row by row. Summaries leave out walls.
    TerrainMap(int width, std::vector<TerrainId> ids, std::span<const Tile> tiles);

    std::span<const TerrainId> ids() const { return ids_; }
    TerrainId at(TileCoord tile) const { return ids_[static_cast<size_t>(tile.y) * width_ + tile.x]; }

    TerrainMask everywhere() const { return everywhere_; }

    /// The terrains in a box on the map, and perhaps some from around it.
    TerrainMask in(const TileBox& box) const;

private:
    static constexpr int block_tiles = 16;

    int width_, blocks_across_;
    std::vector<TerrainId> ids_;
    std::vector<TerrainMask> blocks_;
    TerrainMask everywhere_ = 0;
};

}  // namespace hearsay
