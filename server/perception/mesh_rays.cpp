#include "perception/mesh_rays.hpp"

#include "space/mesh/mesh_terrain.hpp"

namespace hearsay {

void cast_at_mesh(const MeshTerrain& ground, const Body& body, const RayFan& fan, Tile lowest, float reach_m,
                  std::span<float> sectors) {
    for (size_t sector = 0; sector < fan.size(); ++sector) {
        sectors[sector] = infinity;
        for (const float widths : {-0.5F, 0.F, 0.5F}) {
            const float degrees = fan.centre_degrees(sector) + widths * fan.width_degrees();
            const Vec2 direction = to_local(exact::direction(degrees), body.heading);
            sectors[sector] = std::min(sectors[sector], lowest == Tile::wall
                                                            ? ground.sight_along(body.position, direction, reach_m)
                                                            : ground.ground_along(body.position, direction, reach_m));
        }
    }
}

}  // namespace hearsay
