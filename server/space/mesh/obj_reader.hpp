#pragma once

#include <string>
#include <string_view>

#include "space/mesh/level_geometry.hpp"

namespace hearsay {

/// Adds the faces of a Wavefront OBJ file, whose text has \n line ends. Throws InputError.
void read_obj(std::string_view text, const std::string& path, const Transform& to_world, LevelGeometry& geometry);

}  // namespace hearsay
