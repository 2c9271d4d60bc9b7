#include "sim/loading/level_checks.hpp"

#include <ranges>

#include "model/format.hpp"
#include "model/terrain_queries.hpp"
#include "sim/loading/tile_fitting.hpp"
#include "space/mesh/mesh_terrain.hpp"
#include "world/spawning.hpp"

namespace hearsay {
namespace {

class MeshFitter {
public:
    explicit MeshFitter(const MeshTerrain& ground) : ground_(ground) {}

    /// `position` is only x and y until this gives it its height.
    void settle(Position& position, const std::optional<float>& z, const Location& where, const std::string& purpose) {
        const std::vector<Position> storeys = ground_.storeys_at(position.flat());
        const Vec3 point = at_height(position.flat(), z.value_or(ground_.bounds().low.z));
        const std::string formatted = z ? format_point(point) : format_position(position);
        position = ground_.ground_at(point);
        if (storeys.empty()) {
            errors_.push_back({where, purpose + formatted + " is not on walkable ground" + nearest_ground(position)});
        } else if (z && std::abs(position.z - *z) > ground_.settings().height_m / 2) {
            errors_.push_back(
                {where, purpose + formatted + " is not on the ground, which is " + format_heights(storeys)});
        } else if (!z && storeys.size() > 1) {
            warn(where,
                 formatted + " has ground " + format_heights(storeys) + "; the lowest is taken, unless you add z");
        }
    }

    void check_link_end(Vec3 point, const Location& where, const std::string& purpose) {
        if (ground_.whole().floor_at(point)) return;
        const std::vector<Position> storeys = ground_.storeys_at(point.flat());
        const std::string fault = storeys.empty() ? " is not on walkable ground" + nearest_ground(Position::at(point))
                                                  : " is not on the ground, which is " + format_heights(storeys);
        errors_.push_back({where, purpose + format_point(point) + fault});
    }

    std::vector<Diagnostic> finish() {
        if (!errors_.empty()) throw InputError(std::move(errors_));
        return std::move(warnings_);
    }

private:
    void warn(const Location& where, std::string message) {
        warnings_.push_back({where, std::move(message), Severity::warning});
    }

    std::string format_heights(const std::vector<Position>& storeys) const {
        std::string text = storeys.size() == 1 ? "at height " : "at heights ";
        for (size_t at = 0; at < storeys.size(); ++at) {
            if (at > 0) text += at + 1 < storeys.size() ? ", " : " and ";
            text += format_number(storeys[at].z);
        }
        return text;
    }

    std::string nearest_ground(Position position) const {
        if (const std::optional<Position> near = ground_.nearest_fit(position, 32))
            return "; the nearest ground is at " + format_point(near->point());
        return "; the level runs from " + format_point(ground_.bounds().low) + " to " +
               format_point(ground_.bounds().high);
    }

    const MeshTerrain& ground_;
    std::vector<Diagnostic> errors_, warnings_;
};

std::vector<Diagnostic> fit_rules_to_mesh(Rulebook& rules, const MeshTerrain& ground) {
    MeshFitter fitter(ground);
    const auto settle = [&](Placement& placement, KindId kind) {
        if (!placement.at) return;
        std::optional<float> z;
        if (placement.heights) z = placement.heights->low_m;
        fitter.settle(*placement.at, z, placement.where, "cannot spawn " + rules.kinds[kind].name + ": ");
    };
    for (Spawn& spawn : rules.spawns) {
        if (spawn.count > 0) settle(spawn.placement, spawn.kind);
        for (size_t at = 0; at < spawn.route.size(); ++at)
            fitter.settle(spawn.route[at], spawn.route_heights[at], spawn.route_where, "cannot walk this route: ");
    }
    for (const MapLink& link : rules.map.links) {
        fitter.check_link_end(link.from, link.from_where, "this link cannot start here: ");
        fitter.check_link_end(link.to, link.to_where, "this link cannot end here: ");
    }
    if (rules.players) settle(rules.players->placement, rules.players->kind);
    return fitter.finish();
}

std::string fault_of(const Placement& placement, const Terrain& map, const Kind& kind) {
    const Terrain& terrain = terrain_for(map, kind);
    if (choose_position(placement, 0, terrain, RandomKey{0})) return {};
    const std::string ground = kind.mobility == 0 ? "walkable ground" : "ground that is open to its 'travels'";
    if (placement.area) return "this area has no " + ground;
    if (!placement.at) return "the map has no " + ground;
    const Vec2 size = terrain.size_m();
    const Position at = *placement.at;
    if (terrain.mesh() != nullptr)
        return format_point(at.point()) + " is not on ground that is open to its size and its 'travels'";
    if (at.x < 0 || at.y < 0 || at.x >= size.x || at.y >= size.y)
        return format_position(at) + " is outside the map, which is " + format_number(size.x) + " by " +
               format_number(size.y) + " m";
    std::string fault =
        format_position(at) + (kind.mobility == 0 ? " is inside a wall or water" : " is not on " + ground);
    if (const std::optional<Position> floor =
            terrain.nearest_fit(at, terrain.tile_size_m() / 2, 16 * terrain.tile_size_m()))
        fault += (kind.mobility == 0 ? "; the nearest floor is at " : "; the nearest is at ") + format_position(*floor);
    return fault;
}

void check_placements(const Rulebook& rules, const Level& level, std::vector<Diagnostic>& warnings) {
    const Terrain& terrain = level.terrain;
    std::vector<Diagnostic> errors;
    const auto check = [&](const Placement& placement, KindId kind, const Location& otherwise) {
        if (const std::string fault = fault_of(placement, terrain, rules.kinds[kind]); !fault.empty())
            errors.push_back({placement.where.line > 0 ? placement.where : otherwise,
                              "cannot spawn " + rules.kinds[kind].name + ": " + fault});
    };
    for (const Spawn& spawn : rules.spawns)
        if (spawn.count > 0) check(spawn.placement, spawn.kind, spawn.where);
    for (const Spawn& spawn : rules.spawns)
        for (const Position point : spawn.route)
            if (const std::string fault = fault_of({.at = point}, terrain, rules.kinds[spawn.kind]); !fault.empty())
                errors.push_back({spawn.route_where, "cannot walk this route: " + fault});
    for (const Portal& portal : rules.portals) {
        const auto can_enter = [&](size_t view) {
            return choose_position({.area = portal.area, .heights = portal.heights}, 0, terrain.view(view),
                                   RandomKey{0})
                .has_value();
        };
        if (std::ranges::any_of(std::views::iota(size_t{0}, terrain.view_count()), can_enter)) continue;
        const bool is_inferred = has_inferred_wall(level, portal.area);
        (is_inferred ? warnings : errors)
            .push_back({portal.where, "nobody can enter this portal: its area has no walkable ground",
                        is_inferred ? Severity::warning : Severity::error});
    }
    if (rules.players) check(rules.players->placement, rules.players->kind, rules.map.where);
    if (!errors.empty()) throw InputError(std::move(errors));
}

}  // namespace

std::vector<Diagnostic> fit_rules_to_terrain(Rulebook& rules, const Level& level) {
    const MeshTerrain* mesh = level.terrain.mesh();
    std::vector<Diagnostic> warnings =
        mesh != nullptr ? fit_rules_to_mesh(rules, *mesh) : fit_rules_to_tiles(rules, level);
    check_placements(rules, level, warnings);
    return warnings;
}

}  // namespace hearsay
