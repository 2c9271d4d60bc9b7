#include "sim/loading/tile_fitting.hpp"

#include <algorithm>

#include "model/format.hpp"
#include "model/terrain_queries.hpp"
#include "world/placement.hpp"

namespace hearsay {
namespace {

class TileFitter {
public:
    TileFitter(const Level& level, const Kind& kind, std::vector<Diagnostic>& warnings)
        : level_(level), terrain_(terrain_for(level.terrain, kind)), kind_(kind), warnings_(warnings) {}

    void settle(Placement& placement) {
        if (placement.area) {
            settle_area(placement, *placement.area);
        } else if (placement.at) {
            if (placement.is_drawn) step_off_edge(*placement.at);
            if (is_under_inferred_wall(*placement.at))
                move_to_floor(*placement.at, placement.where, kind_.name + " spawns");
        }
    }

    void settle_route(Spawn& spawn) {
        const bool is_drawn = spawn.route_heights.empty();
        for (Position& point : spawn.route) {
            if (is_drawn) step_off_edge(point);
            if (is_under_inferred_wall(point) || (spawn.is_route_a_reference && !terrain_.is_walkable(point)))
                move_to_floor(point, spawn.route_where, "this route turns");
        }
    }

private:
    void settle_area(Placement& placement, const Aabb2& area) {
        Position centre = placement.at.value_or(Position::on_tiles(area.low * 0.5F + area.high * 0.5F));
        if (terrain_.is_walkable(centre) && is_in_shape(placement, centre)) return;
        if (!placement.is_drawn && !has_inferred_wall(level_, area)) return;
        if (const std::optional<Position> floor = nearest_floor_in(placement, terrain_, centre)) {
            if (placement.at) placement.at = floor;
            return;
        }
        const Placement bounds{.area = area};
        if (const std::optional<Position> floor = nearest_floor_in(bounds, terrain_, centre)) {
            warn(placement.where, "this shape has no floor, so " + kind_.name + " spawns beside it");
            placement.outline.clear();
            if (placement.at) placement.at = floor;
        } else if (has_inferred_wall(level_, area)) {
            move_to_floor(centre, placement.where, kind_.name + " spawns");
            placement.at = centre;
        }
    }

    /// An editor snaps points to the grid, where each lies between two tiles or four.
    void step_off_edge(Position& point) const {
        if (terrain_.is_walkable(point)) return;
        const float tile_m = terrain_.tile_size_m();
        const float epsilon_m = std::max(tile_m * 1e-3F, std::max(point.x, point.y) * 3e-7F);
        const float inset_m = std::clamp(kind_.radius_m, tile_m / 8, tile_m / 2);
        for (const Vec2 side : {Vec2{0, -1}, {-1, 0}, {0, 1}, {1, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}) {
            const Position beside = point.level_at(point + side * epsilon_m);
            const std::optional<TileCoord> tile = terrain_.tile_under(beside);
            if (!tile || !terrain_.is_walkable(beside)) continue;
            const auto [low, high] = terrain_.bounds_of(*tile);
            if (side.x != 0) point.x = side.x < 0 ? high.x - inset_m : low.x + inset_m;
            if (side.y != 0) point.y = side.y < 0 ? high.y - inset_m : low.y + inset_m;
            return;
        }
    }

    bool is_under_inferred_wall(Position point) const {
        return has_inferred_wall(level_, {point.flat(), point.flat()});
    }

    void move_to_floor(Position& point, const Location& where, const std::string& who) {
        std::optional<Position> floor;
        terrain_.widen_until([&](float reach_m) {
            floor = terrain_.nearest_fit(terrain_.nearest_on_map(point), terrain_.tile_size_m() / 2, reach_m);
            return floor.has_value();
        });
        if (!floor) return;
        warn(where, format_position(point) + " is not on floor, so " + who + " at " + format_position(*floor));
        point = *floor;
    }

    void warn(const Location& where, std::string message) {
        warnings_.push_back({where, std::move(message), Severity::warning});
    }

    const Level& level_;
    const Terrain& terrain_;
    const Kind& kind_;
    std::vector<Diagnostic>& warnings_;
};

}  // namespace

std::vector<Diagnostic> fit_rules_to_tiles(Rulebook& rules, const Level& level) {
    std::vector<Diagnostic> warnings;
    for (Spawn& spawn : rules.spawns) {
        TileFitter fitter(level, rules.kinds[spawn.kind], warnings);
        if (spawn.count > 0) fitter.settle(spawn.placement);
        fitter.settle_route(spawn);
    }
    if (rules.players) TileFitter(level, rules.kinds[rules.players->kind], warnings).settle(rules.players->placement);
    return warnings;
}

bool has_inferred_wall(const Level& level, const Aabb2& box) {
    if (level.inferred_walls.empty()) return false;
    const Terrain& terrain = level.terrain;
    const auto tile_at = [tiles_per_m = 1 / terrain.tile_size_m()](float metres, int count) {
        return static_cast<int>(std::clamp(std::floor(metres * tiles_per_m), -1.F, static_cast<float>(count)));
    };
    const int width = terrain.width();
    const int height = terrain.height();
    for (int y = std::max(tile_at(box.low.y, height), 0); y <= std::min(tile_at(box.high.y, height), height - 1); ++y)
        for (int x = std::max(tile_at(box.low.x, width), 0); x <= std::min(tile_at(box.high.x, width), width - 1); ++x)
            if (level.inferred_walls[static_cast<size_t>(y) * width + x]) return true;
    return false;
}

}  // namespace hearsay
