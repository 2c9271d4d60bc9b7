#include "net/map/map_overview.hpp"

#include <cmath>
#include <utility>

#include "hearsay/v1/welcome.pb.h"
#include "net/wire/command_wire.hpp"
#include "space/mesh/mesh_terrain.hpp"

namespace hearsay::net {
namespace {

struct GroundSample {
    TerrainId terrain = floor_terrain;
    float z = 0;
};

std::optional<GroundSample> highest_ground(const Terrain& terrain, Vec2 point) {
    if (terrain.mesh() == nullptr) {
        const std::optional<TileCoord> tile = terrain.tile_under(Position::on_tiles(point));
        if (!tile || terrain.tiles()[static_cast<size_t>(tile->y) * terrain.width() + tile->x] == Tile::wall)
            return std::nullopt;
        return GroundSample{terrain.terrain_at(Position::on_tiles(point)).value_or(floor_terrain)};
    }
    const NavMesh& nav_mesh = terrain.mesh()->whole().nav_mesh();
    std::optional<GroundSample> highest;
    for (const NavPolygon* const polygon : nav_mesh.polygons_near(point)) {
        if (polygon->nearest_to(point) != point) continue;
        const float z = nav_mesh.nav_point(*polygon, point).point.z;
        if (!highest || z > highest->z) highest = {polygon->terrain, z};
    }
    return highest;
}

}  // namespace

void write_overview(const Terrain& terrain, v1::MapOverview& out) {
    constexpr float max_cells = 256;
    const Vec2 origin = terrain.bounds().low, size_m = terrain.size_m();
    const float cell_m = std::max(size_m.x, size_m.y) / max_cells;
    to_wire(at_height(origin, 0), *out.mutable_origin());
    out.set_cell_m(cell_m);
    out.set_width(static_cast<uint32_t>(std::ceil(size_m.x / cell_m)));
    out.set_height(static_cast<uint32_t>(std::ceil(size_m.y / cell_m)));
    int32_t last_dm = 0;
    for (uint32_t row = 0; row < out.height(); ++row) {
        for (uint32_t column = 0; column < out.width(); ++column) {
            const Vec2 cell{static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F};
            const std::optional<GroundSample> ground = highest_ground(terrain, origin + cell * cell_m);
            out.add_terrains(ground ? ground->terrain + 1U : 0);
            const int32_t z_dm = ground ? static_cast<int32_t>(std::lround(ground->z * 10)) : last_dm;
            if (terrain.mesh() != nullptr) out.add_rises(z_dm - std::exchange(last_dm, z_dm));
        }
    }
}

}  // namespace hearsay::net
