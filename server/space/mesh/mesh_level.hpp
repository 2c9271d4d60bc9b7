#pragma once

#include "space/level.hpp"

namespace hearsay {

/// Reads a 3D level's files and builds its navmesh. Throws InputError.
Level read_mesh_level(const MapSource& source, Files& files, MapReading reading);

}  // namespace hearsay
