#include "space/mesh/mesh_level.hpp"

#include "space/mesh/level_parts.hpp"
#include "space/mesh/mesh_terrain.hpp"

namespace hearsay {
namespace {

/// A node's origin is often in the middle of a body, or a little under the floor.
void drop_to_ground(MapObject& object, const MeshTerrain& ground) {
    const float highest_m = *object.z + ground.settings().height_m / 2;
    for (const Position storey : ground.storeys_at(object.at))
        if (const float z = storey.z; z <= highest_m) object.z = z;
}

/// A navmesh is not sampled, so only the far coarser grid that indexes its polygons counts against the limit.
MeshSettings as_sampled(MeshSettings settings) {
    if (settings.is_navmesh) settings.cell_m *= 8;
    return settings;
}

}  // namespace

Level read_mesh_level(const MapSource& source, Files& files, MapReading reading) {
    const Location where = source.where.file.empty() ? Location{source.file} : source.where;
    LevelGeometry geometry = read_level_parts(source, files);
    if (geometry.triangles.empty()) throw InputError(where, "the level has no triangles; export it with its meshes");
    check_baking_size(geometry.triangles, as_sampled(source.mesh), files.limits(), where);
    const auto ground =
        std::make_shared<MeshTerrain>(std::move(geometry.triangles), source.mesh, BakeCache::of_user(), where, reading);
    ground->set_links(source.links);
    for (MapObject& object : geometry.objects) drop_to_ground(object, *ground);
    return {
        .terrain = Terrain(ground), .objects = std::move(geometry.objects), .warnings = std::move(geometry.warnings)};
}

}  // namespace hearsay
