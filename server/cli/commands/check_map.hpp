#pragma once

#include <string>

#include "core/limits.hpp"
#include "space/level.hpp"
#include "space/map_format.hpp"

namespace hearsay::cli {

/// The format of the file that a command was given, or `unknown` for a world. Throws InputError for a format that is
/// not read.
MapFormat format_of_argument(const std::string& path, const Limits& limits);

MapSource source_of_map(const std::string& path, MapFormat format, const MeshSettings& mesh);

/// Loads a map file without a world. Its warnings and any InputError quote their source lines.
Level load_map_file(const MapSource& source, const Limits& limits);

/// `hearsay check` for a map file, which is also drawn to `png` unless that is empty. Returns the exit status.
int check_map(const MapSource& source, const Limits& limits, bool json, bool strict, const std::string& png = "");

/// Draws the tiles, and the objects over them.
void write_map_png(const Level& level, const std::string& path);

}  // namespace hearsay::cli
