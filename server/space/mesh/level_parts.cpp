#include "space/mesh/level_parts.hpp"

#include "core/math/exact_math.hpp"
#include "space/gltf/scene.hpp"
#include "space/mesh/bake_job.hpp"
#include "space/mesh/heightmap.hpp"
#include "space/mesh/obj_reader.hpp"

namespace hearsay {
namespace {

/// To the world's axes, where z is up.
Transform axes_of(const MapPart& part, MapFormat format) {
    const double x = part.mirror == MeshSettings::Mirror::x ? -1 : 1;
    const double y = part.mirror == MeshSettings::Mirror::y ? -1 : 1;
    const Transform mirror = Transform::scaling({x, y, 1});
    if (part.heightmap) {
        const auto [size_m, height_m] = *part.heightmap;
        // A heightmap is flipped where it lies.
        return Transform::scaling({size_m.x, size_m.y, height_m}) *
               Transform::translation({(1 - x) / 2, (1 - y) / 2, 0}) * mirror;
    }
    if (part.up == MeshSettings::Up::y) return mirror * Transform{{{{1, 0, 0, 0}, {0, 0, 1, 0}, {0, 1, 0, 0}}}};
    // glTF is right-handed with either axis up, so both exports of a model give the same level.
    return format == MapFormat::gltf ? mirror * Transform::scaling({1, -1, 1}) : mirror;
}

/// Some exporters mirror a level without flipping its winding order. Its floors then face down.
bool is_inside_out(std::span<const Triangle> triangles, const MeshSettings& settings) {
    const GroundTest is_ground(settings);
    double up = 0;
    double down = 0;
    for (const Triangle& triangle : triangles) {
        if (is_ground(triangle)) up += triangle.normal().z;
        if (is_ground({triangle.a, triangle.c, triangle.b})) down -= triangle.normal().z;
    }
    return down > 3 * up;
}

void add_part(const MapPart& part, const MapSource& source, Files& files, LevelGeometry& geometry) {
    if (part.heightmap) return read_heightmap(part, files, part_to_world(part, MapFormat::heightmap), geometry);
    const Location where = part.where.file.empty() ? Location{part.file} : part.where;
    const MapFormat format = map_format_of(part.file, files, part.where);
    const size_t first = geometry.triangles.size();
    if (format == MapFormat::gltf) {
        gltf::read_scene(part, source.kinds, files, part_to_world(part, format), geometry);
    } else if (format == MapFormat::obj) {
        read_obj(files.text(part.file, part.where), part.file, part_to_world(part, format), geometry);
        // The size of its file bounds one OBJ part, but a world may list it many times.
        if (first > 0) geometry.check_room_for(0, files.limits(), where);
    } else {
        refuse_misplaced(part.file, format, part.where);
    }
    const std::span added = std::span(geometry.triangles).subspan(first);
    if (source.mesh.is_navmesh || !is_inside_out(added, source.mesh)) return;
    for (Triangle& triangle : added) std::swap(triangle.b, triangle.c);
    geometry.warnings.push_back({where,
                                 "most level faces point down, so every face is taken as turned round; check the map's "
                                 "'up', or flip the normals",
                                 Severity::warning});
}

}  // namespace

Transform part_to_world(const MapPart& part, MapFormat format) {
    const Vec2 heading = exact::direction(part.facing_degrees);
    const Transform placed{
        {{{heading.x, -heading.y, 0, part.at.x}, {heading.y, heading.x, 0, part.at.y}, {0, 0, 1, part.at.z}}}};
    return placed * Transform::scaling({part.scale, part.scale, part.scale}) * axes_of(part, format);
}

LevelGeometry read_level_parts(const MapSource& source, Files& files) {
    LevelGeometry geometry;
    if (source.parts.empty()) add_part(source.file_as_part(), source, files, geometry);
    for (const MapPart& part : source.parts) add_part(part, source, files, geometry);
    return geometry;
}

}  // namespace hearsay
