#include "space/mesh/mesh_level.hpp"

#include "space/mesh/mesh_terrain.hpp"

namespace hearsay {
namespace {

/// Some exporters mirror a level without flipping its winding order. Its floors then face down.
bool is_inside_out(std::span<const Triangle> triangles, const MeshSettings& settings) {
    double up = 0;
    double down = 0;
    for (const Triangle& triangle : triangles) {
        if (is_ground(triangle, settings)) up += triangle.normal().z;
        if (is_ground({triangle.a, triangle.c, triangle.b}, settings)) down -= triangle.normal().z;
    }
    return down > 3 * up;
}

}  // namespace

Level read_mesh_level(const MapSource& source, Files& files, MapReading reading) {
    const Location where = source.where.file.empty() ? Location{source.file} : source.where;
    std::vector<Triangle> triangles = read_obj(files.text(source.file, source.where), source.file, source.mesh);
    check_baking_size(triangles, source.mesh, files.limits(), where);
    std::vector<Diagnostic> warnings;
    if (is_inside_out(triangles, source.mesh)) {
        for (Triangle& triangle : triangles) std::swap(triangle.b, triangle.c);
        warnings.push_back({where,
                            "most level faces point down, so every face is taken as turned round; check the map's "
                            "'up', or flip the normals",
                            Severity::warning});
    }
    return {.terrain = Terrain(std::make_shared<const MeshTerrain>(std::move(triangles), source.mesh,
                                                                   BakeCache::of_user(), where, reading)),
            .warnings = std::move(warnings)};
}

}  // namespace hearsay
