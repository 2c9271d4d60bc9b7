#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/files.hpp"
#include "core/map_source.hpp"
#include "space/terrain.hpp"

namespace hearsay {

/// An object placed in the map's editor, in metres.
struct MapObject {
    std::string name;
    std::string class_name;
    Vec2 at;                  ///< The point, the centre of a shape, or the start of a polyline.
    std::optional<Box> area;  ///< The bounds of a rectangle, an ellipse or a polygon.
    std::vector<Vec2> line;   ///< A polyline's points.
    float facing_degrees = 0;
    std::vector<std::pair<std::string, std::string>> properties;
    Location where;
};

/// All that a map file holds.
struct Level {
    Terrain terrain;
    std::vector<MapObject> objects;
    std::string solid_rule;  ///< In words, how the solid tiles were chosen; empty when the format leaves no choice.
    std::vector<Diagnostic> warnings;
    Vec2 editor_corner;  ///< The top left tile as its editor numbers it: not (0, 0) on some infinite maps.
};

/// Throws InputError.
Level load_level(const MapSource& source, Files& files);

/// Whether the name's extension is that of a map format.
bool is_map_file(std::string_view path);

}  // namespace hearsay
