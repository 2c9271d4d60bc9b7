#include "motion/straight_lines.hpp"

#include <algorithm>

#include "space/pathfinding/path_costs.hpp"
#include "world/avoided_ground.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {
namespace {

PathCosts path_costs_of(const World& world, Slot slot) {
    return {terrain_at_slot(world, slot), &world.kind_at(slot).travels, avoided_by(world, slot)};
}

}  // namespace

bool is_cheapest_line(const World& world, Slot slot, Position from, Position to) {
    if (!world.kind_at(slot).travels.varies)
        return std::ranges::none_of(avoided_by(world, slot),
                                    [&](const CostCircle& circle) { return circle.is_crossed_by(from, to); });
    if (world.terrain->mesh() != nullptr) return false;
    const PathCosts costs = path_costs_of(world, slot);
    return costs.is_cheapest(from.flat(), to.flat(), length(to - from), costs.of_line(from.flat(), to.flat()));
}

bool may_skip_waypoint(const World& world, Slot slot) {
    constexpr float near_m = 1.5F, tolerance = 1.05F;
    if (!world.kind_at(slot).travels.varies && avoided_by(world, slot).empty()) return true;
    const MoveState& move_state = world.move_states[slot];
    const Position here = world.scene.bodies[slot].position;
    const Position next = move_state.waypoints.back();
    if (length(move_state.waypoint - here) < near_m && !enters_any(avoided_by(world, slot), here, next)) return true;
    if (world.terrain->mesh() != nullptr) return is_cheapest_line(world, slot, here, next);
    const PathCosts costs = path_costs_of(world, slot);
    const Vec2 turn = move_state.waypoint.flat();
    return costs.of_line(here.flat(), next.flat()) <=
           tolerance * (costs.of_line(here.flat(), turn) + costs.of_line(turn, next.flat()));
}

}  // namespace hearsay
