#pragma once

#include "core/map_source.hpp"
#include "space/map_format.hpp"
#include "space/mesh/level_geometry.hpp"

namespace hearsay {

/// From the coordinates of a part's file to the world's. A heightmap's own coordinates run from 0 to 1.
Transform part_to_world(const MapPart& part, MapFormat format);

/// Reads and places every file of a 3D level. Throws InputError.
LevelGeometry read_level_parts(const MapSource& source, Files& files);

}  // namespace hearsay
