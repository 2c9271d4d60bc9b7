#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/map_link.hpp"
#include "core/math/vec3.hpp"
#include "core/mesh_settings.hpp"
#include "core/terrain_types.hpp"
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
    std::vector<std::string> properties;  ///< A tile or an object with any of these is a wall.
};

/// One file of a 3D level, and where it lies. It is mirrored, scaled, turned and then moved.
struct MapPart {
    /// The metres that a heightmap spans, and the height of its highest possible sample.
    struct Heightmap {
        Vec2 size_m;
        float height_m = 0;
    };

    std::string file;  ///< Already resolved against the world's folder.
    Location where;
    MeshSettings::Up up = MeshSettings::Up::y;
    MeshSettings::Mirror mirror = MeshSettings::Mirror::none;
    float scale = 1;
    float facing_degrees = 0;
    Vec3 at;
    std::optional<Heightmap> heightmap;
};

/// A world's `map` key. Exactly one of `file`, `size`, `rows` and `parts` is set.
struct MapSource {
    std::string file;          ///< Already resolved against the world's folder.
    std::optional<Vec2> size;  ///< Metres of open ground.
    std::optional<std::string> rows;
    float tile_size_m = 1;
    std::optional<SolidRule> solid;
    MeshSettings mesh;            ///< For a 3D level.
    Location where;               ///< For `rows`, the first character of the first row.
    std::set<std::string> kinds;  ///< An object of one of these classes spawns, so no wall is inferred from it.
    std::vector<MapPart> parts;
    TerrainTypes terrains;
    std::vector<Mobility> mobilities;  ///< Those of the kinds, other than a plain walker's.
    std::vector<MapLink> links;

    bool is_3d() const { return !parts.empty() || is_mesh_file(file); }
    /// `file` as the only part of a 3D level.
    MapPart file_as_part() const { return {file, where, mesh.up, mesh.mirror, mesh.scale}; }
};

}  // namespace hearsay
