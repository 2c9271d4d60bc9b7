#include "store/codec/packed_heights.hpp"

#include <bit>

#include "space/mesh/mesh_terrain.hpp"
#include "space/terrain.hpp"

namespace hearsay::store {

Position position_without_z(Vec2 saved, const Terrain& terrain) {
    constexpr float step_m = 0.125F;
    constexpr uint32_t bits = 6, mask = (1U << bits) - 1, unused = 32 - 2 * bits;
    const MeshTerrain* const mesh = terrain.mesh();
    if (mesh == nullptr || !is_finite(saved)) return Position::on_tiles(saved);

    const auto x = std::bit_cast<uint32_t>(saved.x), y = std::bit_cast<uint32_t>(saved.y);
    const auto without_height = [](uint32_t coordinate) {
        const auto rest = std::bit_cast<float>(coordinate & ~mask);
        return rest == 0x1p-40F ? 0 : rest;  // It stood for zero.
    };
    // Of the heights with that code, it is the one nearest to the bottom of the level.
    const float base_m = std::floor(mesh->bounds().low.z);
    const uint32_t code = (x & mask) | (y & mask) << bits;
    const auto base_code = static_cast<uint32_t>(static_cast<int32_t>(base_m / step_m));
    const int32_t steps = static_cast<int32_t>((code - base_code) << unused) >> unused;
    const Vec3 rough{without_height(x), without_height(y), base_m + static_cast<float>(steps) * step_m};
    return Position::at(rough.flat(), mesh->surface_near(rough, 0.6F * step_m).value_or(rough.z));
}

}  // namespace hearsay::store
