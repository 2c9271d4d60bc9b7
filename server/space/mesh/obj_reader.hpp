#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "core/math/heights.hpp"
#include "core/mesh_settings.hpp"

namespace hearsay {

/// In the world's axes and metres. `normal` points out of its front.
struct Triangle {
    Vec3 a, b, c;

    Vec3 normal() const { return cross_3d(b - a, c - a); }
    friend bool operator==(const Triangle&, const Triangle&) = default;
};

/// The faces of a Wavefront OBJ file, whose text has \n line ends. Throws InputError.
std::vector<Triangle> read_obj(std::string_view text, const std::string& path, const MeshSettings& settings);

}  // namespace hearsay
