#pragma once

#include <string>

#include "cli/flags/flags.hpp"
#include "space/level.hpp"
#include "space/map_format.hpp"

namespace hearsay::cli {

/// Adds --up, --mirror, --scale, --climb and --navmesh, for a command given a 3D level instead of a world.
void add_mesh_flags(Flags& flags, MeshSettings& settings);
/// Throws UsageError if they were given for any other file.
void check_mesh_flags(MapFormat format, const MeshSettings& settings);

/// `hearsay check` for a heightmap, which has no size of its own, so nothing is baked. Returns the exit status.
int check_heightmap(const std::string& path, const Limits& limits, bool json, const std::string& png);

void print_mesh_report(const std::string& path, const Level& level, bool json);

/// Draws the navmesh from above, one panel for each layer of overlapping ground.
void write_mesh_png(const MeshTerrain& ground, const std::string& path);

}  // namespace hearsay::cli
