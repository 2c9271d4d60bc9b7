#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>

namespace hearsay {

/// Rounding error may put an exact multiple of the cell size just above or below a whole number.
inline int cells_covering(float metres, float cell_m) { return static_cast<int>(std::ceil(metres / cell_m - 0.01F)); }

constexpr float voxel_height_m = 0.05F;

/// A kind's `radius` and `height`, where it gives them.
struct BodySize {
    std::optional<float> radius_m, height_m;
};

/// How to read a 3D level, and the agent size that its navmesh is baked for.
struct MeshSettings {
    enum class Up : uint8_t { y, z };
    /// The world's axis whose coordinates are negated.
    enum class Mirror : uint8_t { none, x, y };

    static constexpr float min_radius_m = 0.05F, max_radius_m = 5;
    static constexpr float min_height_m = 0.5F, max_height_m = 10;
    /// Fine enough to keep a doorway 1.5 times as wide as the walker.
    static constexpr float usual_cell_m(float radius_m) { return radius_m / 3; }

    Up up = Up::y;
    float scale = 1;  ///< Metres per unit of the file.
    float radius_m = 0.3F;
    float height_m = 1.8F;
    float eye_m = 1.6F;
    float climb_m = 0.5F;
    float slope_degrees = 45;
    float cell_m = usual_cell_m(0.3F);  ///< Recast's voxel size.
    Mirror mirror = Mirror::none;
    bool is_navmesh = false;  ///< The triangles already are a navmesh, so nothing is baked.

    /// These settings for a body of another size than the walker's. Sizes that would bake alike give equal settings.
    MeshSettings sized(BodySize size) const;

    friend bool operator==(const MeshSettings&, const MeshSettings&) = default;
};

/// Whether the name ends in `extension`, such as ".obj", in any letter case.
constexpr bool has_extension(std::string_view path, std::string_view extension) {
    if (path.size() < extension.size()) return false;
    path.remove_prefix(path.size() - extension.size());
    for (size_t at = 0; at < path.size(); ++at)
        if ((path[at] >= 'A' && path[at] <= 'Z' ? path[at] | ' ' : path[at]) != extension[at]) return false;
    return true;
}

constexpr bool is_mesh_file(std::string_view path) {
    return has_extension(path, ".obj") || has_extension(path, ".gltf") || has_extension(path, ".glb");
}

}  // namespace hearsay
