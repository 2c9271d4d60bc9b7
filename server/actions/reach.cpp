#include "actions/reach.hpp"

#include <algorithm>

#include "model/terrain_queries.hpp"
#include "space/mesh/obstacle_boxes.hpp"

namespace hearsay {
namespace {

constexpr float rounding_m = 0.001F;

/// Aims at the near side of the box that holds the goal, a little way in, where no wall that the box touches hides it.
Approach allowing_for_box(const World& world, Slot slot, Approach approach) {
    constexpr float inset_m = 0.3F;
    std::optional<ObstacleBox> core;
    const Vec2 goal = approach.goal.flat();
    world.terrain->boxes().for_each_near({goal, goal}, 0, [&](EntityId /*id*/, const ObstacleBox& box) {
        if (box.footprint(0).distance_to(goal) <= 0 && box.stops_at(approach.goal.z, inset_m) &&
            (!core || length(box.base - approach.goal) < length(core->base - approach.goal)))
            core = box;
    });
    if (!core) return approach;
    const float depth_m = std::min({inset_m, core->size.x / 2, core->size.y / 2});
    core->size = {std::max(core->size.x - 2 * inset_m, 0.F), std::max(core->size.y - 2 * inset_m, 0.F), 0};
    return {core->nearest_to(world.scene.position_of(slot)), approach.stop_m + depth_m, approach.reach_m + depth_m};
}

/// From how far the body reaches a point within a solid that cannot move, such as a mug on a table. Otherwise 0.
float reach_across_solid(const World& world, Slot slot, KindId target_kind, Position point) {
    constexpr float widest_m = 2, touching_m = 0.1F;
    if (!world.rules->uses.solid || target_kind == none<KindId> || world.rules->kinds[target_kind].speed > 0) return 0;
    float reach_m = 0;
    world.scene.for_each_near(point.flat(), widest_m, [&](Slot other, Vec2 centre) {
        if (!world.sets.solids.contains(other)) return;
        const Kind& kind = world.rules->kinds[world.scene.kinds[other]];
        const float off_centre_m = distance(centre, point.flat());
        if (kind.speed == 0 && off_centre_m < kind.radius_m &&
            world.terrain->are_on_one_storey(world.scene.bodies[other].position.z, point.z))
            reach_m = std::max(reach_m, off_centre_m + kind.radius_m + world.kind_at(slot).radius_m + touching_m);
    });
    return reach_m;
}

}  // namespace

float touching_distance(const World& world, Slot slot, KindId target_kind) {
    return world.kind_at(slot).radius_m + world.rules->kinds[target_kind].radius_m;
}

float range_of(const World& world, Slot slot, ActionId action, KindId target_kind, std::optional<float> own_range_m) {
    const Rulebook& rules = *world.rules;
    const ActionTraits& traits = rules.traits_of(action);
    if (traits.travels()) return touching_distance(world, slot, target_kind) + arrival_m;
    const float range_m =
        traits.uses_smart_object ? near_enough_m : own_range_m.value_or(world.numbers_at(slot, action).range_m);
    return target_kind == none<KindId> ? range_m
                                       : reach_between(world.kind_at(slot), rules.kinds[target_kind], range_m);
}

bool can_reach_point(const World& world, Slot slot, Position aim, float range_m) {
    const Position here = world.scene.position_of(slot);
    return world.rules->metric(here, aim) <= range_m + rounding_m && world.terrain->line_of_sight(here, aim);
}

bool can_reach(const World& world, Slot slot, ActionId action, Slot target, std::optional<float> own_range_m) {
    const Terrain& terrain = *world.terrain;
    const Position here = world.scene.position_of(slot);
    const Body other = world.scene.body_now(target);
    Position there = other.position;
    if (world.rules->traits_of(action).uses_smart_object && other.holder == no_slot)
        there = standing_position(terrain, world.kind_at(target), there, other.heading);
    // No body can stand in a blocked tile, so an entity that may block one is reached at the tile's edge.
    const bool fills_tile = !world.kind_at(target).blocks.empty() && other.holder == no_slot && there == other.position;
    const std::optional<TileCoord> tile = fills_tile ? terrain.tile_under(there) : std::nullopt;
    Position nearest = tile ? nearest_in_tile(terrain, *tile, here) : there;
    if (fills_tile && terrain.mesh() != nullptr) nearest = box_of(world, target).nearest_to(here);
    const float away_m = world.rules->metric(here, nearest) - rounding_m;
    return (away_m <= range_of(world, slot, action, other.kind, own_range_m) ||
            away_m <= reach_across_solid(world, slot, other.kind, there)) &&
           terrain.line_of_sight(here, there);
}

Position nearest_in_tile(const Terrain& terrain, TileCoord tile, Position position) {
    const auto [low, high] = terrain.bounds_of(tile);
    return position.level_at({std::clamp(position.x, low.x, high.x), std::clamp(position.y, low.y, high.y)});
}

Approach allowing_for_solid(const World& world, Slot slot, KindId target_kind, Approach approach) {
    const float reach_m = reach_across_solid(world, slot, target_kind, approach.goal);
    return {approach.goal, std::max(approach.stop_m, reach_m), std::max(approach.reach_m, reach_m)};
}

Approach allowing_for_tile(const World& world, Slot slot, KindId target_kind, Approach approach) {
    if (target_kind == none<KindId>) return approach;
    // Paths lead right up to a door, and `stop_at_door` ends the move there.
    if (const Kind& kind = world.rules->kinds[target_kind]; kind.blocks.empty() || kind.is_door()) return approach;
    const Terrain& terrain = *world.terrain;
    if (terrain.mesh() != nullptr) return allowing_for_box(world, slot, approach);
    const std::optional<TileCoord> tile = terrain.tile_under(approach.goal);
    if (!tile || terrain.is_walkable(approach.goal)) return approach;

    const Aabb2 edges = terrain.bounds_of(*tile);
    const Vec2 centre = (edges.low + edges.high) * 0.5F;
    const float half_m = terrain.tile_size_m() / 2;
    const float off_centre_m = std::max(std::abs(approach.goal.x - centre.x), std::abs(approach.goal.y - centre.y));
    const bool is_in_reach_from_every_side = half_m + off_centre_m + world.kind_at(slot).radius_m <= approach.reach_m;
    if (is_in_reach_from_every_side) return approach;
    return {Position::on_tiles(centre), approach.stop_m + half_m, approach.reach_m + half_m};
}

}  // namespace hearsay
