// Terrain: the calls that it forwards to MeshTerrain.
#include "core/math/exact_math.hpp"
#include "space/mesh/mesh_terrain.hpp"
#include "space/terrain.hpp"

namespace hearsay {

// A mesh terrain has no tiles, so every tile fast path fails and only the slow paths need to check for a mesh.
Terrain::Terrain(std::shared_ptr<const MeshTerrain> mesh) : Terrain(1, 1, 1, {Tile::wall}) {
    width_ = height_ = 0;
    extent_ = {};
    outer_reach_ = splat(-infinity);
    tiles_.clear();
    bounds_ = mesh->bounds().flat();
    touching_rise_m_ = 0.75F * mesh->settings().height_m;
    mesh_ = std::move(mesh);
}

std::optional<TerrainId> Terrain::terrain_on_mesh(Position position) const {
    return is_walkable_on_mesh(position) ? std::optional(floor_terrain) : std::nullopt;
}

bool Terrain::is_walkable_on_mesh(Position position) const { return mesh_->is_walkable(position); }
bool Terrain::line_of_sight_on_mesh(Position from, Position to) const { return mesh_->line_of_sight(from, to); }
uint32_t Terrain::region_on_mesh(Position position) const { return mesh_->region_at(position).value_or(no_region); }
Position Terrain::beside_on_mesh(Position position, Vec2 flat) const { return mesh_->beside(position, flat); }

LaneMask Terrain::visible_mask_on_mesh(const RayBatch& lines) const { return mesh_->visible_mask(lines); }

Position Terrain::position_of(Vec3 point) const {
    return mesh_ ? mesh_->position_of(point) : Position::on_tiles(point.flat());
}
Position Terrain::ground_at(Vec3 point) const {
    return mesh_ ? mesh_->ground_at(point) : Position::on_tiles(point.flat());
}

}  // namespace hearsay
