#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "space/gltf/container.hpp"

namespace hearsay::gltf {

struct DracoMesh {
    std::vector<double> positions;  ///< Three for each vertex.
    std::vector<uint32_t> corners;  ///< Three for each triangle.
};

/// `attribute` is Draco's id of the positions. `what` names the mesh in an error. Throws InputError.
DracoMesh decode_draco(Container& file, std::string_view bytes, int attribute, bool is_normalized,
                       const std::string& what);

}  // namespace hearsay::gltf
