#include "motion/solid_detours.hpp"

#include <algorithm>

#include "motion/solid_bodies.hpp"
#include "space/mesh/mesh_terrain.hpp"
#include "world/avoided_ground.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {
namespace {

/// Where the centre of one walker cannot be.
struct KeepOut {
    Position centre;
    float radius_m = 0;
    Slot slot = no_slot;

    bool holds(Position point) const { return length_squared(point - centre) < square(radius_m); }
};

class SolidRouter {
public:
    SolidRouter(const World& world, Slot slot)
        : world_(world),
          terrain_(terrain_with_doors_open(world, slot)),
          radius_m_(world.kind_at(slot).radius_m),
          slot_(slot) {}

    /// The first that the line enters. One that holds `end`, where the path stops anyway, does not count.
    std::optional<KeepOut> first_on(Position from, Position to, std::optional<Position> end = {}) const {
        constexpr float stretch_m = 16, graze_m = 0.01F;
        const float whole_m = length(to - from);
        const Vec2 direction = direction_or(to - from, {});
        std::optional<KeepOut> first;
        float first_m = infinity;
        const auto consider = [&](Slot other, Position centre, float radius_m) {
            const KeepOut solid{centre, radius_m + radius_m_, other};
            const float along_m = std::min(dot(direction, centre - from), whole_m);
            if (other == slot_ || along_m <= 0 ||
                distance(from + direction * along_m, centre.flat()) >= solid.radius_m - graze_m ||
                (first && std::pair{along_m, other} > std::pair{first_m, first->slot}) ||
                (end && solid.holds(*end) && terrain_.are_on_one_storey(end->z, centre.z)) ||
                !terrain_.are_on_one_storey(terrain_.beside(from, from + direction * along_m).z, centre.z))
                return;
            first = solid;
            first_m = along_m;
        };
        for (int stretch = 0; static_cast<float>(stretch) * stretch_m < std::min(whole_m, first_m); ++stretch) {
            const float done_m = static_cast<float>(stretch) * stretch_m;
            const float half_m = std::min(stretch_m, whole_m - done_m) / 2;
            for_each_standing_solid(world_, from + direction * (done_m + half_m), half_m + radius_m_, consider);
        }
        return first;
    }

    /// Waypoints that lead from `from` round the solid body to `to`, by the shorter side that has room.
    std::optional<std::vector<Position>> way_round(const KeepOut& solid, Position from, Position to) const {
        const float side = cross(to - from, solid.centre - from) > 0 ? 1 : -1;
        std::optional<std::vector<Position>> way = way_by_side(solid, from, to, side);
        return way ? way : way_by_side(solid, from, to, -side);
    }

private:
    bool is_clear(const KeepOut& solid, Position from, Position to) const {
        const std::optional<KeepOut> met = first_on(from, to);
        return (!met || met->slot != solid.slot) && terrain_.can_walk(from, to, radius_m_);
    }

    /// Follows a polygon about the body. It joins that as late as it can, and leaves it as soon as it can.
    std::optional<std::vector<Position>> way_by_side(const KeepOut& solid, Position from, Position to,
                                                     float side) const {
        constexpr int corners = 18;
        const Vec2 turn = exact::direction(side * 360 / corners);
        const float ring_m = 1.016F * solid.radius_m + 0.02F;  // So that the polygon's sides clear the circle.
        Vec2 out = direction_or(from - solid.centre, {1, 0});
        std::vector<Position> way;
        for (int corner = 0; corner < corners; ++corner, out = rotated(out, turn)) {
            const Position next = terrain_.beside(solid.centre, solid.centre + out * ring_m);
            const bool fits = terrain_.fits(next, radius_m_);
            if (fits && way.size() <= 1 && is_clear(solid, from, next)) {
                way = {next};
            } else if (way.empty()) {
                if (corner > corners / 4) break;
                continue;
            } else if (fits && !first_on(way.back(), next) && terrain_.can_walk(way.back(), next, radius_m_)) {
                way.push_back(next);
            } else {
                break;
            }
            if (is_clear(solid, next, to)) return way;
        }
        return std::nullopt;
    }

    const World& world_;
    const Terrain& terrain_;
    float radius_m_;
    Slot slot_;
};

CostCircle circle_round(const KeepOut& body) {
    constexpr float margin_m = 0.1F, cost = 1000;
    return {body.centre, body.radius_m + margin_m, cost, solid_entry};
}

/// Has the next search avoid the body and those around it, which may stand in a row with it.
SolidDetour avoid_in_search(World& world, Slot slot, const KeepOut& solid) {
    constexpr float around_m = 4;
    std::vector<CostCircle>& circles = world.avoided[slot];
    const auto is_listed = [&](Position centre) {
        return std::ranges::count(circles, centre, &CostCircle::centre) > 0;
    };
    if (is_listed(solid.centre) || circles.size() >= max_cost_circles) return SolidDetour::impossible;
    std::vector<KeepOut> near;
    for_each_standing_solid(world, solid.centre.flat(), around_m, [&](Slot other, Position centre, float radius_m) {
        if (other != slot && !is_listed(centre))
            near.push_back({centre, radius_m + world.kind_at(slot).radius_m, other});
    });
    std::ranges::sort(
        near, {}, [&](const KeepOut& it) { return std::pair{world.rules->metric(it.centre, solid.centre), it.slot}; });
    for (const KeepOut& it : std::span(near).first(std::min(near.size(), max_cost_circles - circles.size())))
        circles.push_back(circle_round(it));
    return SolidDetour::needs_search;
}

SolidDetour bend_path(World& world, Slot slot) {
    constexpr int max_detours = 64;
    const SolidRouter router(world, slot);
    MoveState& move_state = world.move_states[slot];
    std::vector<Position> path{world.scene.bodies[slot].position, move_state.waypoint};
    path.insert(path.end(), move_state.waypoints.rbegin(), move_state.waypoints.rend());
    const Position end = path.back();
    const MeshTerrain* const mesh = terrain_at_slot(world, slot).mesh();
    int detours = 0;
    for (size_t at = 0; at + 1 < path.size();) {
        const bool is_link =
            mesh != nullptr && mesh->links().between(path[at], path[at + 1], world.kind_at(slot).travels) != nullptr;
        const std::optional<KeepOut> solid = is_link ? std::nullopt : router.first_on(path[at], path[at + 1], end);
        if (!solid) {
            ++at;
            continue;
        }
        size_t after = at + 1;
        while (after + 1 < path.size() && solid->holds(path[after])) ++after;
        const auto way = ++detours > max_detours ? std::nullopt : router.way_round(*solid, path[at], path[after]);
        if (!way) return avoid_in_search(world, slot, *solid);
        const auto first = path.begin() + static_cast<ptrdiff_t>(at) + 1;
        path.insert(path.erase(first, path.begin() + static_cast<ptrdiff_t>(after)), way->begin(), way->end());
    }
    if (detours > 0) {
        move_state.waypoint = path[1];
        move_state.waypoints.assign(path.rbegin(), path.rend() - 2);
    }
    return SolidDetour::found;
}

}  // namespace

SolidDetour route_round_solids(World& world, Slot slot) {
    const SolidDetour detour = bend_path(world, slot);
    if (detour != SolidDetour::needs_search)
        std::erase_if(world.avoided[slot], [](const CostCircle& circle) { return circle.entry == solid_entry; });
    return detour;
}

void route_round_body(World& world, Slot slot, Slot other) {
    std::vector<CostCircle>& circles = world.avoided[slot];
    const Position centre = world.scene.bodies[other].position;
    if (circles.size() < max_cost_circles && std::ranges::count(circles, centre, &CostCircle::centre) == 0)
        circles.push_back(circle_round({centre, world.kind_at(slot).radius_m + world.kind_at(other).radius_m}));
}

bool meets_solid(const World& world, Slot slot, Position from, Position to) {
    return world.rules->uses.solid && SolidRouter(world, slot).first_on(from, to);
}

}  // namespace hearsay
