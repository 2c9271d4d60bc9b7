#include <stdexcept>

#include "fuzz/targets.hpp"
#include "space/mesh/mesh_terrain.hpp"
#include "space/pathfinding/path_finder.hpp"

namespace hearsay::fuzz {
namespace {

void walk_across(const Terrain& terrain) {
    const MeshTerrain& ground = *terrain.mesh();
    const std::optional<Position> from = ground.random_position(ground.everywhere(), RandomKey(1));
    const std::optional<Position> to = ground.random_position(ground.everywhere(), RandomKey(2));
    if (!from || !to) throw std::logic_error("a level that loaded has no ground");
    std::vector<Position> waypoints;
    PathFinder(terrain, {}).find({*from, *to}, waypoints);
    if (!is_finite(ground.slide(*from, *to - *from))) throw std::logic_error("a step ended at no finite place");
}

}  // namespace

/// The input is a letter and then one file: `h` for a heightmap, `n` for a navmesh, and any other for a mesh to bake.
/// A glTF file finds `a.bin` beside it.
bool try_level(std::string_view input) {
    if (input.empty()) return false;
    Files files({{"level", std::string(input.substr(1))}, {"a.bin", std::string(64, '\0')}}, small_limits);
    MapSource source{.mesh = {.is_navmesh = input[0] == 'n'}, .kinds = {"wolf"}, .parts = {{.file = "level"}}};
    if (input[0] == 'h') source.parts[0].heightmap = MapPart::Heightmap{{4, 2}, 1};
    try {
        const Level level = load_level(source, files);
        walk_across(level.terrain);
        for (const MapObject& object : level.objects)
            if (!is_finite(object.at) || !std::isfinite(*object.z + object.facing_degrees))
                throw std::logic_error("the node '" + object.name + "' has no finite place or facing");
        return true;
    } catch (const InputError&) {
        return false;
    }
}

}  // namespace hearsay::fuzz
