#include <algorithm>

#include "rules/sections/sections.hpp"

namespace hearsay::loading {
namespace {

void read_map_file(const Value& name, MapSource& map) {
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

std::vector<std::string> read_layer_names(const Value& list) {
    std::vector<std::string> layers;
    for (const Value& layer : list.list())
        if (const auto name = layer.text("a layer's name")) layers.emplace_back(*name);
    return layers;
}

SolidRule read_solid(const Value& body) {
    const Fields fields = body.fields(keys_of("solid"));
    SolidRule solid{.layers = read_layer_names(fields["layers"]),
                    .low_layers = read_layer_names(fields["low_layers"]),
                    .where = body.where(),
                    .infer = fields["infer"].flag(true)};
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

void read_mesh_settings(const Fields& fields, MapSource& source) {
    if (fields["up"].choice({"y", "z"}) == 1) source.mesh.up = MeshSettings::Up::z;
    source.mesh.scale = fields["scale"].number({0.0001, 1000}, 1);
    read_walker(fields["walker"], source.mesh);
    check_walker(fields["walker"], source.mesh);
    if (is_mesh_file(source.file)) {
        fields.forbid({"tile_size"}, "is for a map of tiles; a 3D level has 'scale'");
    } else if (fields["size"] || fields["rows"] || !source.file.empty()) {
        fields.forbid({"up", "scale", "walker"}, "is for a 3D level, whose 'file' is an OBJ file");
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
        fields.at_most_one({"file", "size", "rows"}, true);
        read_map_file(fields["file"], source);
        read_map_rows(fields["rows"], source);
        if (const auto size = fields["size"].numbers(2, {0.01, 1e9}, "[width, height]"); !size.empty()) {
            source.size = {size[0], size[1]};
            source.where = fields["size"].where();
        }
        source.tile_size_m = fields["tile_size"].number({0.001, 1000}, 1);
        read_mesh_settings(fields, source);
        if (fields["solid"]) source.solid = read_solid(fields["solid"]);
        if (fields["size"] || fields["rows"])
            fields.forbid({"solid"}, "names the layers of a Tiled map, so it needs 'file'");
    }
    for (const Kind& kind : builder.rules.kinds) source.kinds.insert(kind.name);
    builder.rules.metric.has_heights = is_mesh_file(source.file);
    return map && builder.sink.error_count() == earlier_errors;
}

}  // namespace hearsay::loading
