#include "space/level.hpp"

#include "space/ascii_maps.hpp"
#include "space/map_text.hpp"
#include "space/mesh/mesh_level.hpp"
#include "space/tiled/reader.hpp"

namespace hearsay {
namespace {

enum class MapFormat : uint8_t { unknown, moving_ai, tiled, mesh };

MapFormat map_format_of(std::string_view path) {
    const std::string name = lower_case(path);
    if (name.ends_with(".map")) return MapFormat::moving_ai;
    if (name.ends_with(".tmx") || name.ends_with(".tmj") || name.ends_with(".json")) return MapFormat::tiled;
    if (is_mesh_file(path)) return MapFormat::mesh;
    return MapFormat::unknown;
}

Terrain open_ground(Vec2 size_m, const MapSource& source, const Limits& limits) {
    // Rounding error may put an exact multiple of the tile size just above a whole number.
    const auto tiles_in = [&](double metres) { return std::ceil(metres / source.tile_size_m * (1 - 1e-6)); };
    check_map_size(tiles_in(size_m.x), tiles_in(size_m.y), limits, source.where);
    const auto width = static_cast<int>(tiles_in(size_m.x));
    const auto height = static_cast<int>(tiles_in(size_m.y));
    return {width, height, source.tile_size_m, std::vector(static_cast<size_t>(width) * height, Tile::floor)};
}

}  // namespace

Level load_level(const MapSource& source, Files& files, MapReading reading) {
    if (!(source.tile_size_m >= 0.001F && source.tile_size_m <= 1000))
        throw InputError(source.where, "tile_size must be from 0.001 to 1000 metres");
    const MapFormat format = map_format_of(source.file);
    if (source.solid && format != MapFormat::tiled)
        throw InputError(source.solid->where, "solid chooses among the layers of a Tiled map, and this map has none");
    if (source.size) return {open_ground(*source.size, source, files.limits())};
    if (source.rows) return {read_rows(*source.rows, source, files.limits())};
    if (format == MapFormat::moving_ai) return {read_moving_ai(source, files)};
    if (format == MapFormat::tiled) return tiled::read_map(source, files, reading);
    if (format == MapFormat::mesh) return read_mesh_level(source, files, reading);
    throw InputError(source.where.file.empty() ? Location{source.file} : source.where,
                     in_quotes(source.file) +
                         " is not a kind of map that can be read: use Tiled's .tmx, .tmj or .json, a "
                         "Moving AI .map, or a 3D level as .obj");
}

bool is_map_file(std::string_view path) { return map_format_of(path) != MapFormat::unknown; }

}  // namespace hearsay
