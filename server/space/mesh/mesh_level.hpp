#pragma once

#include "space/level.hpp"

namespace hearsay {

/// Reads an OBJ file and bakes its navmesh. Throws InputError.
Level read_mesh_level(const MapSource& source, Files& files, MapReading reading);

}  // namespace hearsay
