#include "space/terrain_map.hpp"

#include "space/terrain.hpp"

namespace hearsay {

TerrainMap::TerrainMap(int width, std::vector<TerrainId> ids, std::span<const Tile> tiles)
    : width_(width), blocks_across_((width + block_tiles - 1) / block_tiles), ids_(std::move(ids)) {
    const size_t height = ids_.size() / width;
    blocks_.resize((height + block_tiles - 1) / block_tiles * blocks_across_);
    for (size_t y = 0, at = 0; y < height; ++y)
        for (int x = 0; x < width; ++x, ++at)
            if (tiles[at] != Tile::wall)
                blocks_[y / block_tiles * blocks_across_ + x / block_tiles] |= terrain_bit(ids_[at]);
    for (const TerrainMask block : blocks_) everywhere_ |= block;
}

TerrainMask TerrainMap::in(const TileBox& box) const {
    constexpr int most_blocks = 1024;
    const TileCoord low{box.low.x / block_tiles, box.low.y / block_tiles};
    const TileCoord high{box.high.x / block_tiles, box.high.y / block_tiles};
    if ((high.x - low.x + 1) * (high.y - low.y + 1) > most_blocks) return everywhere_;
    TerrainMask found = 0;
    for (int y = low.y; y <= high.y; ++y)
        for (int x = low.x; x <= high.x; ++x) found |= blocks_[y * blocks_across_ + x];
    return found;
}

}  // namespace hearsay
