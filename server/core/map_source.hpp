#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/math/vec2.hpp"
#include "core/mesh_settings.hpp"
#include "core/text/diagnostic.hpp"

namespace hearsay {

/// `map.solid`: which layers of a Tiled map are walls.
struct SolidRule {
    std::vector<std::string> layers;
    std::vector<std::string> low_layers;  ///< Stop walking only.
    std::vector<uint32_t> except;         ///< Global tile ids that are never solid.
    Location where;
    /// Whether the default rule also takes the walls that a map only implies, such as its tiles' collision shapes.
    bool infer = true;
};

/// A world's `map` key. Exactly one of `file`, `size` and `rows` is set.
struct MapSource {
    std::string file;          ///< Already resolved against the world's folder.
    std::optional<Vec2> size;  ///< Metres of open ground.
    std::optional<std::string> rows;
    float tile_size_m = 1;
    std::optional<SolidRule> solid;
    MeshSettings mesh;            ///< For an OBJ file.
    Location where;               ///< For `rows`, the first character of the first row.
    std::set<std::string> kinds;  ///< An object of one of these classes spawns, so no wall is inferred from it.
};

}  // namespace hearsay
