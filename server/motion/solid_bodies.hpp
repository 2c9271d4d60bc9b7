// The index of `solid` bodies.
#pragma once

#include "world/world.hpp"

namespace hearsay {

/// Brings the index up to date, for this tick's plans and moves.
void index_solids(World& world);

/// Calls `visit(grid, max_radius_m, is_present)` for each level of the index. `is_present(slot)` is false for an entry
/// that has since gone, or left the still grid.
template <class Visit>
void for_each_level_of_solids(const World& world, Visit&& visit) {
    const auto visit_levels = [&](const ReachGrid& solids, const SlotSet& members) {
        solids.for_each_level([&](const SpatialGrid& level, float max_radius_m) {
            visit(level, max_radius_m, [&](Slot slot) { return members.contains(slot); });
        });
    };
    visit_levels(world.broad_phase.still_solids, world.sets.in_still_grid);
    visit_levels(world.broad_phase.moving_solids, world.sets.in_moving_grid);
}

/// Calls `visit(centre, radius_m)` for each solid body of the index.
template <class Visit>
void for_each_solid(const World& world, Visit&& visit) {
    for_each_level_of_solids(world, [&](const SpatialGrid& level, float /*max_radius_m*/, auto is_present) {
        for (uint32_t entry = 0; entry < level.size(); ++entry)
            if (const Slot slot = level.slots()[entry]; is_present(slot))
                visit(level.position(entry), world.kind_at(slot).radius_m);
    });
}

/// Calls `visit(slot)` for each solid body whose edge was within `reach_m` at `index_solids`, on any storey. The order
/// may differ after a restart.
template <class Visit>
void for_each_solid_near(const World& world, Vec2 centre, float reach_m, Visit&& visit) {
    for_each_level_of_solids(world, [&](const SpatialGrid& level, float max_radius_m, auto is_present) {
        level.for_each_near(centre, reach_m + max_radius_m, [&](Slot slot, Vec2 position) {
            if (is_present(slot) && distance(position, centre) <= reach_m + world.kind_at(slot).radius_m) visit(slot);
        });
    });
}

/// Calls `visit(slot, centre, radius_m)` for each that was standing at `index_solids`, with its edge within `reach_m`.
/// Bodies may be moving meanwhile.
template <class Visit>
void for_each_standing_solid(const World& world, Vec2 centre, float reach_m, Visit&& visit) {
    for_each_level_of_solids(world, [&](const SpatialGrid& level, float max_radius_m, auto is_present) {
        level.for_each_near(centre, reach_m + max_radius_m, [&](Slot slot, Vec2 position) {
            if (!is_present(slot)) return;
            const float z = world.sets.in_still_grid.contains(slot) ? world.scene.bodies[slot].position.z
                                                                    : world.broad_phase.standing_heights[slot];
            const float radius_m = world.rules->kinds[world.scene.kinds[slot]].radius_m;
            if (!std::isnan(z) && distance(position, centre) <= reach_m + radius_m)
                visit(slot, Position::at(position, z), radius_m);
        });
    });
}

/// How far, up to `limit_m`, the body can go from `from` in a direction without coming within `margin_m` of a solid
/// one, or nearer than it is. No body may be moving meanwhile.
float distance_clear_of_solids(const World& world, Slot slot, Position from, Vec2 direction, float limit_m,
                               float margin_m);

}  // namespace hearsay
