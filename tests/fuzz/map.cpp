#include <array>
#include <stdexcept>

#include "fuzz/targets.hpp"
#include "space/pathfinding/path_cases.hpp"

namespace hearsay::fuzz {
namespace {

/// A first file named `rows` stands for a world's `map.rows`, and a file named `solid` for `map.solid`.
MapSource source_of(const Bundle& bundle, Files& files) {
    if (bundle.first == "rows") return {.rows = files.text("rows")};
    if (bundle.contents.contains("solid")) return {.file = bundle.first, .solid = SolidRule{{"Walls"}, {"Water"}, {4}}};
    return {.file = bundle.first};
}

void use_level(const Level& level) {
    constexpr float radius = 0.4F;
    const PathFinder paths(level.terrain, std::array{radius});
    std::vector<Position> corners;
    paths.find({{0.5F, 0.5F}, Position::on_tiles(level.terrain.size_m() - Vec2{0.5F, 0.5F}), radius}, corners);
    for (const MapObject& object : level.objects) {
        if (!is_finite(object.at) || !std::isfinite(object.facing_degrees))
            throw std::logic_error("the object '" + object.name + "' has no finite place or facing");
        level.terrain.nearest_fit(Position::on_tiles(object.at), radius, 4);
    }
}

}  // namespace

/// The input is a Bundle: a map, with any tilesets, templates and `cases.scen` after it.
bool try_map(std::string_view input) {
    const Bundle bundle(input);
    Files files(bundle.contents, small_limits);
    try {
        const Level level = load_level(source_of(bundle, files), files);
        use_level(level);
        if (bundle.contents.contains("cases.scen")) read_path_cases("cases.scen", level.terrain, files);
        return true;
    } catch (const InputError& error) {
        std::vector<Diagnostic> diagnostics = error.diagnostics();
        files.quote(diagnostics);
        for (const Diagnostic& diagnostic : diagnostics) describe(diagnostic);
        return false;
    }
}

}  // namespace hearsay::fuzz
