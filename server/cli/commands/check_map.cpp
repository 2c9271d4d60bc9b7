#include "cli/commands/check_map.hpp"

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <nlohmann/json.hpp>

#include "cli/commands.hpp"
#include "cli/commands/check_mesh.hpp"
#include "cli/output/image.hpp"
#include "cli/output/output.hpp"
#include "cli/world_source.hpp"
#include "core/text/user_text.hpp"

namespace hearsay::cli {
namespace {

constexpr Colour floor_colour{244, 241, 232}, low_colour{110, 165, 215}, wall_colour{50, 52, 60};
constexpr Colour object_colour{230, 100, 20};

void draw_map_object(Image& image, const MapObject& object, float pixels_per_m) {
    std::vector<Vec2> points = object.line;
    if (!object.outline.empty()) {
        points = object.outline;
        points.push_back(object.outline.front());
    } else if (object.area) {
        const auto [low, high] = *object.area;
        points = {low, {high.x, low.y}, high, {low.x, high.y}, low};
    }
    for (size_t i = 1; i < points.size(); ++i)
        image.line(points[i - 1] * pixels_per_m, points[i] * pixels_per_m, object_colour);
    const Vec2 at = object.at * pixels_per_m;
    for (const Vec2 arm : {Vec2{3, 0}, Vec2{0, 3}}) image.line(at - arm, at + arm, object_colour);
}

uint64_t blocked_tiles(const Terrain& terrain) {
    return terrain.tiles().size() - std::ranges::count(terrain.tiles(), Tile::floor);
}

void print_map_json(const Level& level) {
    print_json({{"width", level.terrain.width()},
                {"height", level.terrain.height()},
                {"blocked", blocked_tiles(level.terrain)},
                {"objects", level.objects.size()},
                {"solid_rule", level.solid_rule.empty() ? Json() : Json(level.solid_rule)},
                {"editor_corner", {std::llround(level.editor_corner.x), std::llround(level.editor_corner.y)}},
                {"warnings", level.warnings.size()}});
}

void print_map_text(const std::string& path, const Level& level) {
    std::cout << escaped(path) << ": " << level.terrain.width() << " by " << level.terrain.height() << " tiles, "
              << grouped(blocked_tiles(level.terrain)) << " blocked; " << counted(level.objects.size(), "object")
              << "; " << counted(level.warnings.size(), "warning") << '\n';
    if (!level.solid_rule.empty()) std::cout << "Solid " << level.solid_rule << ".\n";
    if (level.editor_corner != Vec2{}) {
        std::cout << "The top left corner, [0, 0] in a world, is the editor's tile "
                  << std::llround(level.editor_corner.x) << ", " << std::llround(level.editor_corner.y) << ".\n";
    }
}

}  // namespace

MapFormat format_of_argument(const std::string& path, const Limits& limits) {
    std::error_code unreadable;
    if (has_yaml_extension(path) || !std::filesystem::is_regular_file(path, unreadable))
        return map_format_by_name(path);
    Files files(limits);
    return map_format_of(path, files, {});
}

MapSource source_of_map(const std::string& path, MapFormat format, const MeshSettings& mesh) {
    MapSource source{.file = path, .mesh = mesh};
    if (is_mesh_format(format)) source.parts = {source.file_as_part()};
    return source;
}

Level load_map_file(const MapSource& source, const Limits& limits) {
    Files files = WorldSource{source.file}.files(limits);
    try {
        Level level = load_level(source, files);
        files.quote(level.warnings);
        return level;
    } catch (const InputError& error) {
        std::vector<Diagnostic> diagnostics = error.diagnostics();
        files.quote(diagnostics);
        throw InputError(std::move(diagnostics));
    }
}

int check_map(const MapSource& source, const Limits& limits, bool json, bool strict, const std::string& png) {
    const Level level = load_map_file(source, limits);
    print_diagnostics(level.warnings);
    if (!png.empty()) write_map_png(level, png);
    if (level.terrain.mesh() != nullptr) {
        print_mesh_report(source.file, level, json);
    } else if (json) {
        print_map_json(level);
    } else {
        print_map_text(source.file, level);
    }
    return strict && !level.warnings.empty() ? exit_failed : exit_ok;
}

void write_map_png(const Level& level, const std::string& path) {
    if (const MeshTerrain* mesh = level.terrain.mesh()) return write_mesh_png(*mesh, path);
    constexpr int wanted_side = 1024, largest_scale = 32;
    const Terrain& terrain = level.terrain;
    const int scale = std::clamp(wanted_side / std::max(terrain.width(), terrain.height()), 1, largest_scale);
    Image image(terrain.width() * scale, terrain.height() * scale, floor_colour);
    for (int y = 0; y < terrain.height(); ++y) {
        for (int x = 0; x < terrain.width(); ++x) {
            const Tile tile = terrain.tiles()[y * terrain.width() + x];
            if (tile == Tile::floor) continue;
            image.fill(x * scale, y * scale, scale, scale, tile == Tile::low ? low_colour : wall_colour);
        }
    }
    for (const MapObject& object : level.objects)
        draw_map_object(image, object, static_cast<float>(scale) / terrain.tile_size_m());
    image.write_png(path);
}

}  // namespace hearsay::cli
