#pragma once

#include <string>
#include <vector>

#include "core/files.hpp"
#include "space/terrain.hpp"

namespace hearsay {

/// A benchmark path query from the centre of one tile to the centre of another, in metres.
struct PathCase {
    Position from, to;
    double published_length_m = 0;
};

/// Reads a Moving AI .scen file that was made for `terrain`. Throws InputError.
std::vector<PathCase> read_path_cases(const std::string& path, const Terrain& terrain, Files& files);

}  // namespace hearsay
