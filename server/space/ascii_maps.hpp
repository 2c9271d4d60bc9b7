#pragma once

#include "core/files.hpp"
#include "core/map_source.hpp"
#include "space/terrain.hpp"

// ASCII maps, with one character per tile. Both readers throw InputError.
namespace hearsay {

/// A world's `rows`.
Terrain read_rows(std::string_view rows, const MapSource& source, const Limits& limits);

/// A Moving AI .map file.
Terrain read_moving_ai(const MapSource& source, Files& files);

}  // namespace hearsay
