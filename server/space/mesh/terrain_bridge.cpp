// Terrain: the calls that it forwards to MeshTerrain.
#include "core/math/exact_math.hpp"
#include "space/mesh/box_collision.hpp"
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
    boxes_ = std::make_shared<ObstacleBoxes>();
}

bool Terrain::is_walkable_on_mesh(Position position) const {
    return mesh_->is_walkable(position) && (boxes_->empty() || BoxCollision(*boxes_, *mesh_, 0).fits(position));
}

bool Terrain::fits_on_mesh(Position position, float radius) const {
    return mesh_->fits(position) && (boxes_->empty() || BoxCollision(*boxes_, *mesh_, radius).fits(position));
}

std::optional<Position> Terrain::nearest_fit_on_mesh(Position position, float radius, float reach_m) const {
    const std::optional<Position> on_ground = mesh_->nearest_fit(position, reach_m);
    if (!on_ground || boxes_->empty()) return on_ground;
    return BoxCollision(*boxes_, *mesh_, radius).nearest_fit(*on_ground, reach_m, [&](Vec2 step) {
        return mesh_->slide(*on_ground, step);
    });
}

bool Terrain::can_walk_on_mesh(Position from, Position to, float radius) const {
    return mesh_->can_walk(from, to) &&
           (boxes_->empty() || !BoxCollision(*boxes_, *mesh_, radius).first_hit(from, to.flat()));
}

Position Terrain::slide_on_mesh(Position from, Vec2 step, float radius) const {
    const auto on_ground = [&](Vec2 way) { return mesh_->slide(from, way); };
    return boxes_->empty() ? on_ground(step) : BoxCollision(*boxes_, *mesh_, radius).slide(from, step, on_ground);
}

bool Terrain::line_of_sight_on_mesh(Position from, Position to) const {
    return mesh_->line_of_sight(from, to) &&
           (boxes_->empty() || !boxes_->first_hit(mesh_->eye_at(from), mesh_->eye_at(to)));
}

std::optional<TerrainId> Terrain::terrain_on_mesh(Position position) const { return mesh_->terrain_at(position); }

uint32_t Terrain::region_on_mesh(Position position) const { return mesh_->region_at(position).value_or(no_region); }
Position Terrain::beside_on_mesh(Position position, Vec2 flat) const { return mesh_->beside(position, flat); }

LaneMask Terrain::visible_mask_on_mesh(const RayBatch& lines) const {
    LaneMask clear = mesh_->visible_mask(lines);
    if (boxes_->empty()) return clear;
    for_each_lane(clear, [&](int lane) {
        const Vec3 eye = mesh_->eye_at(Position::at(lines.eye(lane), lines.eye_zs[lane]));
        set_lane(clear, lane, !boxes_->first_hit(eye, mesh_->eye_at(Position::at(lines.end(lane), lines.zs[lane]))));
    });
    return clear;
}

Position Terrain::position_of(Vec3 point) const {
    return mesh_ ? mesh_->position_of(point) : Position::on_tiles(point.flat());
}
Position Terrain::ground_at(Vec3 point) const {
    return mesh_ ? mesh_->ground_at(point) : Position::on_tiles(point.flat());
}

}  // namespace hearsay
