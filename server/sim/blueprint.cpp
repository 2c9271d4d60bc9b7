#include "sim/blueprint.hpp"

#include <algorithm>

#include "model/wording.hpp"
#include "rules/loader.hpp"
#include "sim/level_checks.hpp"
#include "steering/net_file.hpp"
#include "world/spawning.hpp"

namespace hearsay {
namespace {

std::string fault_of(const Placement& placement, const Terrain& terrain) {
    if (choose_place(placement, 0, terrain, RandomKey{0})) return {};
    if (!placement.at) return placement.area ? "this area has no walkable ground" : "the map has no walkable ground";
    const Vec2 size = terrain.size_m();
    const Vec2 at = *placement.at;
    if (at.x < 0 || at.y < 0 || at.x >= size.x || at.y >= size.y)
        return spell_place(at) + " is outside the map, which is " + spell_number(size.x) + " by " +
               spell_number(size.y) + " m";
    std::string fault = spell_place(at) + " is inside a wall or water";
    if (const std::optional<Vec2> floor =
            terrain.nearest_fit(at, terrain.tile_size_m() / 2, 16 * terrain.tile_size_m()))
        fault += "; the nearest floor is at " + spell_place(*floor);
    return fault;
}

void check_placements(const Rulebook& rules, const Terrain& terrain) {
    std::vector<Diagnostic> errors;
    const auto check = [&](const Placement& placement, KindId kind, const Location& otherwise) {
        if (const std::string fault = fault_of(placement, terrain); !fault.empty())
            errors.push_back({placement.where.line > 0 ? placement.where : otherwise,
                              "cannot spawn " + rules.kinds[kind].name + ": " + fault});
    };
    for (const Spawn& spawn : rules.spawns)
        if (spawn.count > 0) check(spawn.placement, spawn.kind, spawn.where);
    for (const Spawn& spawn : rules.spawns)
        for (const Vec2 point : spawn.route)
            if (const std::string fault = fault_of({.at = point}, terrain); !fault.empty())
                errors.push_back({spawn.route_where, "cannot walk this route: " + fault});
    for (const Kind& kind : rules.kinds)
        if (!kind.blocks.empty() && terrain.mesh() != nullptr)
            errors.push_back(
                {kind.where, kind.name + " has 'blocks', which shuts a tile, and a 3D level has no tiles"});
    for (const Portal& portal : rules.portals)
        if (!choose_place({.area = portal.area, .heights = portal.heights}, 0, terrain, RandomKey{0}))
            errors.push_back({portal.where, "nobody can enter this portal: its area has no walkable ground"});
    if (rules.players) check(rules.players->placement, rules.players->kind, rules.map.where);
    if (!errors.empty()) throw InputError(std::move(errors));
}

Blueprint load_unquoted(const std::string& path, Files& files) {
    std::shared_ptr<const Level> level;
    LoadedRules loaded = load_rules(path, files, [&](const MapSource& source) {
        level = std::make_shared<const Level>(load_level(source, files));
        return level->objects;
    });
    if (const MeshGround* mesh = level->terrain.mesh())
        std::ranges::move(fit_rules_to_level(loaded.rules, *mesh), std::back_inserter(loaded.warnings));
    check_placements(loaded.rules, level->terrain);

    std::vector<float> radii;
    for (const Kind& kind : loaded.rules.kinds)
        if (kind.speed > 0) radii.push_back(kind.radius_m);
    loaded.warnings.insert(loaded.warnings.end(), level->warnings.begin(), level->warnings.end());
    return {std::make_shared<const Rulebook>(std::move(loaded.rules)),
            level,
            std::make_shared<const PathFinder>(level->terrain, radii),
            files.limits(),
            std::move(loaded.warnings),
            path,
            std::move(loaded.digests),
            std::move(loaded.future_digests)};
}

void load_nets(Blueprint& blueprint, Files& files) {
    for (const Kind& kind : blueprint.rules->kinds) {
        if (!has_net(kind)) continue;
        const SteeringNets nets = read_net_file(kind, files);
        blueprint.digests["nets of " + kind.name] = digest_of(nets);
        blueprint.pilots[blueprint.rules->kinds.id_of(kind)] = std::make_shared<NetPilot>(nets);
    }
}

Blueprint load_quoted(const std::string& path, Files& files, bool with_nets) {
    try {
        Blueprint blueprint = load_unquoted(path, files);
        blueprint.pilots.rows.resize(blueprint.rules->kinds.size());
        if (with_nets) load_nets(blueprint, files);
        files.quote(blueprint.warnings);
        blueprint.files = std::make_shared<const FileContents>(files.read());
        return blueprint;
    } catch (const InputError& error) {
        std::vector<Diagnostic> diagnostics = error.diagnostics();
        files.quote(diagnostics);
        throw InputError(std::move(diagnostics));
    }
}

}  // namespace

Blueprint load_blueprint(const std::string& path, Files& files) { return load_quoted(path, files, true); }
Blueprint load_blueprint_without_nets(const std::string& path, Files& files) { return load_quoted(path, files, false); }

}  // namespace hearsay
