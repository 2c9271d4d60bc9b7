#pragma once

#include <string>
#include <vector>

#include "core/files.hpp"
#include "core/map_object.hpp"
#include "core/map_source.hpp"
#include "space/map_reading.hpp"
#include "space/terrain.hpp"

namespace hearsay {

/// The contents of a map file.
struct Level {
    Terrain terrain;
    std::vector<MapObject> objects;
    std::string solid_rule;  ///< In words, how the solid tiles were chosen; empty when the format leaves no choice.
    std::vector<Diagnostic> warnings;
    Vec2 editor_corner;  ///< The top left tile as its editor numbers it: not (0, 0) on some infinite maps.
    /// Row by row, the tiles that are walls only by inference (see `SolidRule::infer`). Empty when there are none.
    std::vector<bool> inferred_walls;
};

/// Throws InputError.
Level load_level(const MapSource& source, Files& files, MapReading reading = MapReading::full);

}  // namespace hearsay
