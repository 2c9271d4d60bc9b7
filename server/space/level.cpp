#include "space/level.hpp"

#include "space/ascii_maps.hpp"
#include "space/map_format.hpp"
#include "space/map_text.hpp"
#include "space/mesh/mesh_level.hpp"
#include "space/tiled/reader.hpp"

namespace hearsay {
namespace {

Terrain open_ground(Vec2 size_m, const MapSource& source, const Limits& limits) {
    for (const TerrainType& type : source.terrains.rows)
        if (!type.drawn_as.empty())
            throw InputError(type.where, "a map of 'size' is all floor; draw terrain in 'rows' or a 'file'");
    // Rounding error may put an exact multiple of the tile size just above a whole number.
    const auto tiles_in = [&](double metres) { return std::ceil(metres / source.tile_size_m * (1 - 1e-6)); };
    check_map_size(tiles_in(size_m.x), tiles_in(size_m.y), limits, source.where);
    const auto width = static_cast<int>(tiles_in(size_m.x));
    const auto height = static_cast<int>(tiles_in(size_m.y));
    return {width, height, source.tile_size_m, std::vector(static_cast<size_t>(width) * height, Tile::floor)};
}

Level read_level(const MapSource& source, Files& files, MapReading reading) {
    if (!(source.tile_size_m >= 0.001F && source.tile_size_m <= 1000))
        throw InputError(source.where, "tile_size must be from 0.001 to 1000 metres");
    const bool is_tile_file = !source.is_3d() && !source.size && !source.rows;
    const MapFormat format = is_tile_file ? map_format_of(source.file, files, source.where) : MapFormat::unknown;
    if (source.solid && format != MapFormat::tiled)
        throw InputError(source.solid->where, "solid chooses among the layers of a Tiled map, and this map has none");
    if (source.is_3d()) return read_mesh_level(source, files, reading);
    if (source.size) return {open_ground(*source.size, source, files.limits())};
    if (source.rows) return {read_rows(*source.rows, source, files.limits())};
    if (format == MapFormat::moving_ai) return {read_moving_ai(source, files)};
    if (format == MapFormat::tiled) return tiled::read_map(source, files, reading);
    refuse_misplaced(source.file, format, source.where);
}

}  // namespace

Level load_level(const MapSource& source, Files& files, MapReading reading) {
    Level level = read_level(source, files, reading);
    level.terrain.add_views(source.terrains.low(), source.mobilities);
    return level;
}

}  // namespace hearsay
