#include <algorithm>

#include "rules/sections/sections.hpp"

namespace hearsay::loading {
namespace {

/// For a MapSource or a MapPart.
void read_map_file(const Value& name, auto& map) {
    const std::optional<std::string_view> written = name.text("a file's name");
    if (!written) return;
    map.file = resolve_relative_path(name.node().file->path(), *written);
    map.where = name.where();
}

void read_map_rows(const Value& rows, MapSource& map) {
    const std::optional<std::string_view> text = rows.text("text, a row of tiles on each line after 'rows: |'");
    if (!text) return;
    const size_t first_tile = std::min(text->find_first_not_of(" \t\n"), text->size());
    const size_t first_row = text->substr(0, first_tile).rfind('\n') + 1;
    map.rows = text->substr(first_row);
    map.where = rows.node().where(first_tile, first_tile + 1);
    map.where.column = std::max(map.where.column - static_cast<int>(first_tile - first_row), 1);
}

std::vector<std::string> read_tiled_names(const Value& list, std::string_view expected) {
    std::vector<std::string> names;
    for (const Value& entry : list.list())
        if (const auto name = entry.text(expected)) names.emplace_back(*name);
    return names;
}

SolidRule read_solid(const Value& body) {
    const Fields fields = body.fields(keys_of("solid"));
    SolidRule solid{.layers = read_tiled_names(fields["layers"], "a layer's name"),
                    .low_layers = read_tiled_names(fields["low_layers"], "a layer's name"),
                    .where = body.where(),
                    .infer = fields["infer"].flag(true),
                    .properties = read_tiled_names(fields["properties"], "a property's name")};
    for (const Value& tile : fields["except"].list())
        solid.except.push_back(static_cast<uint32_t>(tile.integer({1, 0x0FFFFFFF}, 1)));
    return solid;
}

void read_walker(const Value& body, MeshSettings& mesh) {
    const Fields fields = body.fields(keys_of("walker"));
    mesh.radius_m = fields["radius"].number({0.05, 5}, mesh.radius_m);
    mesh.height_m = fields["height"].number({0.5, 10}, mesh.height_m);
    mesh.slope_degrees = fields["slope"].number({1, 80}, mesh.slope_degrees);
    mesh.cell_m = fields["cell"].number({0.01, 2}, MeshSettings::usual_cell_m(mesh.radius_m));

    const float usual_eye_m = fields["height"] ? std::min(mesh.height_m * 8 / 9, mesh.height_m - 0.1F) : mesh.eye_m;
    mesh.eye_m = fields["eye"].number({0.1, 10}, usual_eye_m);
    mesh.climb_m = fields["climb"].number({0, 5}, std::min(mesh.climb_m, mesh.height_m / 2));
}

void check_walker(const Value& body, const MeshSettings& mesh) {
    if (mesh.eye_m > mesh.height_m - 0.099F) body.error("the walker's 'eye' must be at least 0.1 under its 'height'");
    if (mesh.climb_m > mesh.height_m / 2) body.error("the walker's 'climb' must be at most half its 'height'");
    if (mesh.cell_m < mesh.radius_m / 20)
        body.error("the walker's 'cell' must be at least a twentieth of its 'radius'");
}

/// For MeshSettings or a MapPart, whose values stay where a key is left out.
void read_axes(const Fields& fields, auto& into) {
    if (const auto up = fields["up"].choice({"y", "z"})) into.up = *up == 0 ? MeshSettings::Up::y : MeshSettings::Up::z;
    if (const auto mirror = fields["mirror"].choice({"none", "x", "y"}))
        into.mirror = static_cast<MeshSettings::Mirror>(*mirror);
    into.scale = fields["scale"].number({0.0001, 1000}, into.scale);
}

MapPart read_part(const Value& body, const MapSource& source) {
    const Fields fields = body.fields(keys_of("part"));
    fields.at_most_one({"file", "heightmap"}, true);
    MapPart part = fields["heightmap"] ? MapPart{} : source.file_as_part();
    read_map_file(fields["file"], part);
    read_map_file(fields["heightmap"], part);
    read_axes(fields, part);
    part.facing_degrees = fields["facing"].number({-3600, 3600}, 0);
    std::optional<float> z;
    if (const std::optional<Vec2> at = fields["at"].point(z)) part.at = at_height(*at, z.value_or(0));
    if (!fields["heightmap"]) {
        fields.forbid({"size", "height"}, "is for a 'heightmap'; a 'file' has 'scale'");
        return part;
    }
    fields.forbid({"up"}, "is for a 'file'; a heightmap's samples are heights");
    const std::vector<float> size = fields.required("size").numbers(2, {0.01, 1e6}, "[x, y] in metres");
    const float height_m = fields.required("height").number({0, 100000}, 0);
    if (!size.empty()) part.heightmap = MapPart::Heightmap{{size[0], size[1]}, height_m};
    return part;
}

void read_mesh_settings(const Fields& fields, MapSource& source) {
    read_axes(fields, source.mesh);
    source.mesh.is_navmesh = fields["navmesh"].flag(false);
    read_walker(fields["walker"], source.mesh);
    check_walker(fields["walker"], source.mesh);
    if (const Value parts = fields["parts"]) {
        for (const Value& part : parts.list()) source.parts.push_back(read_part(part, source));
        if (source.parts.empty()) parts.error("'parts' must list at least one 'file' or 'heightmap'");
        source.where = parts.where();
    }
    if (source.is_3d()) {
        fields.forbid({"tile_size"}, "is for a map of tiles; a 3D level has 'scale'");
    } else if (fields["size"] || fields["rows"] || !source.file.empty()) {
        fields.forbid({"up", "scale", "walker", "mirror", "navmesh"},
                      "is for a 3D level, which has 'parts', or a 'file' that is OBJ or glTF");
    }
}

}  // namespace

bool read_map_source(const Value& map, RulesBuilder& builder) {
    MapSource& source = builder.rules.map;
    const size_t earlier_errors = builder.sink.error_count();
    if (map.is(YamlNode::Type::scalar)) {
        read_map_file(map, source);
    } else {
        const Fields fields = map.fields(keys_of("map"));
        fields.at_most_one({"file", "size", "rows", "parts"}, true);
        read_map_file(fields["file"], source);
        read_map_rows(fields["rows"], source);
        if (const auto size = fields["size"].numbers(2, {0.01, 1e9}, "[width, height]"); !size.empty()) {
            source.size = {size[0], size[1]};
            source.where = fields["size"].where();
        }
        source.tile_size_m = fields["tile_size"].number({0.001, 1000}, 1);
        read_mesh_settings(fields, source);
        read_links(fields["links"], builder);
        if (fields["solid"]) source.solid = read_solid(fields["solid"]);
        if (fields["size"] || fields["rows"] || fields["parts"])
            fields.forbid({"solid"}, "names the layers of a Tiled map, so it needs 'file'");
    }
    for (const Kind& kind : builder.rules.kinds) source.kinds.insert(kind.name);
    builder.rules.metric.has_heights = source.is_3d();
    return map && builder.sink.error_count() == earlier_errors;
}

}  // namespace hearsay::loading
