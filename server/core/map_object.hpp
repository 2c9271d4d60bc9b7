#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/math/vec2.hpp"
#include "core/text/diagnostic.hpp"

namespace hearsay {

/// An object placed in the map's editor, in metres. It spawns when its class is a kind, and its properties
/// then give `count`, `respawn`, `facing`, `route` and stats.
struct MapObject {
    std::string name;
    std::string class_name;
    Vec2 at;                    ///< The point, the centre of a shape, or the start of a polyline.
    std::optional<Aabb2> area;  ///< The bounds of a rectangle, an ellipse or a polygon.
    std::vector<Vec2> line;     ///< A polyline's points.
    float facing_degrees = 0;
    std::vector<std::pair<std::string, std::string>> properties;
    Location where;
    std::vector<Vec2> outline;        ///< The vertices of the shape in `area`. Empty when it fills `area`.
    int64_t id = 0;                   ///< The editor's number for it, or 0.
    std::optional<int64_t> route_id;  ///< Set when its property `route` is a reference to an object. 0 refers to none.
    std::optional<float> z;           ///< The height of `at`, on a 3D level.
};

}  // namespace hearsay
