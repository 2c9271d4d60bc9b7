#include "perception/mesh_rays.hpp"

#include "space/mesh/box_collision.hpp"
#include "space/mesh/mesh_terrain.hpp"

namespace hearsay {
namespace {

float cast_one_at_mesh(const Terrain& terrain, Position from, Vec2 direction, Tile lowest, float reach_m) {
    const MeshTerrain& ground = *terrain.mesh();
    const Vec2 end = from + direction * reach_m;
    if (lowest == Tile::wall) {
        const Vec3 eye = ground.eye_at(from);
        const std::optional<float> share = terrain.boxes().first_hit(eye, at_height(end, eye.z));
        return std::min(ground.sight_along(from, direction, reach_m), share ? *share * reach_m : infinity);
    }
    const auto hit = BoxCollision(terrain.boxes(), ground, 0).first_hit(from, end);
    return std::min(ground.ground_along(from, direction, reach_m), hit ? hit->share * reach_m : infinity);
}

}  // namespace

void cast_at_mesh(const Terrain& terrain, const Body& body, const RayFan& fan, Tile lowest, float reach_m,
                  std::span<float> sectors) {
    for (size_t sector = 0; sector < fan.size(); ++sector) {
        sectors[sector] = infinity;
        for (const float widths : {-0.5F, 0.F, 0.5F}) {
            const float degrees = fan.centre_degrees(sector) + widths * fan.width_degrees();
            const Vec2 direction = to_local(exact::direction(degrees), body.heading);
            sectors[sector] =
                std::min(sectors[sector], cast_one_at_mesh(terrain, body.position, direction, lowest, reach_m));
        }
    }
}

}  // namespace hearsay
