#include "space/mesh/mesh_level.hpp"

#include "space/mesh/level_parts.hpp"
#include "space/mesh/mesh_terrain.hpp"
#include "space/mesh/terrain_labels.hpp"

namespace hearsay {
namespace {

/// A node's origin is often in the middle of a body, or a little under the floor.
void drop_to_ground(MapObject& object, const MeshTerrain& ground) {
    const float highest_m = *object.z + ground.settings().height_m / 2;
    for (const Position storey : ground.storeys_at(object.at))
        if (const float z = storey.z; z <= highest_m) object.z = z;
}

}  // namespace

Level read_mesh_level(const MapSource& source, Files& files, MapReading reading) {
    const Location where = source.where.file.empty() ? Location{source.file} : source.where;
    LevelGeometry geometry = read_level_parts(source, files);
    if (geometry.triangles.empty()) throw InputError(where, "the level has no triangles; export it with its meshes");
    const MeshTerrains terrains{terrains_of_triangles(geometry, source.terrains), source.terrains.low(),
                                source.mobilities, source.links};
    const auto ground = std::make_shared<const MeshTerrain>(
        std::move(geometry.triangles), source.mesh,
        BakeOptions{BakeCache::of_user(), where, reading, files.limits(), files.bake_hooks}, terrains);
    for (MapObject& object : geometry.objects) drop_to_ground(object, *ground);
    return {
        .terrain = Terrain(ground), .objects = std::move(geometry.objects), .warnings = std::move(geometry.warnings)};
}

}  // namespace hearsay
