#pragma once

#include <string>

#include "cli/flags/flags.hpp"
#include "space/level.hpp"

namespace hearsay::cli {

/// --up, --scale and --climb, for a command that is given an OBJ file with no world around it.
void add_mesh_flags(Flags& flags, MeshSettings& settings);
/// Throws UsageError if they were given for any other file.
void check_mesh_flags(const std::string& path, const MeshSettings& settings);

void print_mesh_report(const std::string& path, const Level& level, bool json);

/// From above, once for each layer of ground that lies over another.
void write_mesh_png(const MeshTerrain& ground, const std::string& path);

}  // namespace hearsay::cli
