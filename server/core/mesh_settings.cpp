#include "core/mesh_settings.hpp"

#include <algorithm>

namespace hearsay {

MeshSettings MeshSettings::sized(BodySize size) const {
    constexpr int most_cells = 100;  // Recast erodes by at most 127.
    MeshSettings body = *this;
    if (is_navmesh) return body;
    if (size.radius_m) {
        const int cells = std::clamp(cells_covering(std::min(*size.radius_m, max_radius_m), cell_m), 1, most_cells);
        if (cells != cells_covering(radius_m, cell_m)) body.radius_m = static_cast<float>(cells) * cell_m;
    }
    if (size.height_m) {
        const int voxels = cells_covering(std::clamp(*size.height_m, min_height_m, max_height_m), voxel_height_m);
        if (voxels != cells_covering(height_m, voxel_height_m)) {
            body.height_m = static_cast<float>(voxels) * voxel_height_m;
            body.climb_m = std::min(climb_m, body.height_m / 2);
        }
    }
    return body;
}

}  // namespace hearsay
