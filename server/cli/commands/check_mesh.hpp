#pragma once

#include <string>

#include "cli/flags/flags.hpp"
#include "space/level.hpp"

namespace hearsay::cli {

/// Adds --up, --scale and --climb, for a command given a bare OBJ file instead of a world.
void add_mesh_flags(Flags& flags, MeshSettings& settings);
/// Throws UsageError if they were given for any other file.
void check_mesh_flags(const std::string& path, const MeshSettings& settings);

void print_mesh_report(const std::string& path, const Level& level, bool json);

/// Draws the navmesh from above, one panel for each layer of overlapping ground.
void write_mesh_png(const MeshTerrain& ground, const std::string& path);

}  // namespace hearsay::cli
