#pragma once

#include <cstdint>
#include <string_view>

namespace hearsay {

/// How to read a 3D level, and the agent size that its navmesh is baked for.
struct MeshSettings {
    enum class Up : uint8_t { y, z };

    static constexpr float min_radius_m = 0.05F, max_radius_m = 5;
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

    friend bool operator==(const MeshSettings&, const MeshSettings&) = default;
};

/// Whether the name ends in .obj, in any letter case.
constexpr bool is_mesh_file(std::string_view path) {
    const auto is_letter = [&](size_t from_end, char letter) { return (path[path.size() - from_end] | ' ') == letter; };
    return path.size() >= 4 && path[path.size() - 4] == '.' && is_letter(3, 'o') && is_letter(2, 'b') &&
           is_letter(1, 'j');
}

}  // namespace hearsay
