// Terrain: the terrain of each tile, and a view of the map for each Mobility.
#include "space/mesh/mesh_terrain.hpp"
#include "space/terrain.hpp"
#include "space/terrain_map.hpp"

namespace hearsay {

Terrain Terrain::with_terrains(int width, int height, float tile_size_m, std::vector<Tile> tiles,
                               std::vector<TerrainId> ids, TerrainMask low) {
    for (size_t at = 0; at < ids.size(); ++at) {
        if (has_terrain(low, ids[at])) {
            tiles[at] = std::max(tiles[at], Tile::low);
        } else if (tiles[at] == Tile::low) {
            ids[at] = low_terrain;
        }
    }
    Terrain terrain(width, height, tile_size_m, std::move(tiles));
    if (!ids.empty()) terrain.terrain_map_ = std::make_shared<const TerrainMap>(width, std::move(ids), terrain.tiles_);
    return terrain;
}

void Terrain::add_views(TerrainMask low, std::span<const Mobility> mobilities) {
    closed_ = low;
    if (!mobilities.empty() && !mesh_ && !terrain_map_) {
        std::vector<TerrainId> ids(tiles_.size());
        std::ranges::transform(tiles_, ids.begin(),
                               [](Tile tile) { return tile == Tile::low ? low_terrain : floor_terrain; });
        terrain_map_ = std::make_shared<const TerrainMap>(width_, std::move(ids), tiles_);
    }
    for (const Mobility& mobility : mobilities) {
        std::vector<Tile> tiles = tiles_;
        for (size_t at = 0; at < tiles.size(); ++at)
            if (!mesh_ && tiles[at] != Tile::wall)
                tiles[at] = has_terrain(mobility.closed, terrain_map_->ids()[at]) ? Tile::low : Tile::floor;
        Terrain& view =
            mesh_ ? views_.emplace_back(std::shared_ptr<const MeshTerrain>(mesh_, &mesh_->view(views_.size() + 1)))
                  : views_.emplace_back(width_, height_, tile_size_m_, std::move(tiles));
        view.closed_ = mobility.closed;
        view.terrain_map_ = terrain_map_;
    }
}

std::span<const TerrainId> Terrain::terrain_ids() const {
    return terrain_map_ ? terrain_map_->ids() : std::span<const TerrainId>();
}

std::optional<TerrainId> Terrain::terrain_at(Position position) const {
    if (mesh_) return terrain_on_mesh(position);
    const std::optional<TileCoord> tile = tile_under(position);
    if (!tile) return std::nullopt;
    const Tile here = tiles_[static_cast<size_t>(tile->y) * width_ + tile->x];
    const bool is_blocked = blocked_count_ > 0 && dynamic_blocked_.at(tile->x, tile->y);
    if (here == Tile::wall && !is_blocked) return std::nullopt;
    return terrain_map_ ? terrain_map_->at(*tile) : here == Tile::low ? low_terrain : floor_terrain;
}

}  // namespace hearsay
