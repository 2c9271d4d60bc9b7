#pragma once

#include "core/files.hpp"
#include "core/map_source.hpp"
#include "space/mesh/level_geometry.hpp"

namespace hearsay::gltf {

/// Adds the triangles of a glTF file's scene. A node that stands for one of `kinds` becomes an object in their place.
/// Throws InputError.
void read_scene(const MapPart& part, const std::set<std::string>& kinds, Files& files, const Transform& to_world,
                LevelGeometry& geometry);

}  // namespace hearsay::gltf
