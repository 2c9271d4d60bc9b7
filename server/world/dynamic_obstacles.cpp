#include "world/dynamic_obstacles.hpp"

#include <algorithm>

#include "space/pathfinding/path_finder.hpp"
#include "world/detail.hpp"
#include "world/lifecycle.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {

/// A simulation's own mutable copies of the map. Other simulations may share the original.
struct DynamicObstacles::TerrainCopies {
    TerrainCopies(const Terrain& original, std::span<const float> radii)
        : map(original), current(original), with_doors_open(original), paths(with_doors_open, radii) {}

    const Terrain& map;
    Terrain current, with_doors_open;
    PathFinder paths;
};

namespace {

/// Calls `visit(id, blocked_tile)` for each entity that blocks the tile, oldest first.
template <class Visit>
void for_each_blocker_of(const DynamicObstacles& obstacles, TileCoord tile, Visit visit) {
    const auto last = obstacles.by_tile.lower_bound({tile.y, tile.x + 1, invalid_entity});
    for (auto entry = obstacles.by_tile.lower_bound({tile.y, tile.x, invalid_entity}); entry != last; ++entry)
        visit(std::get<EntityId>(*entry), obstacles.blocked.at(std::get<EntityId>(*entry)));
}

void redraw_tile(DynamicObstacles& obstacles, TileCoord tile) {
    bool is_blocked = false;
    bool is_wall = false;
    for_each_blocker_of(obstacles, tile, [&](EntityId /*id*/, const DynamicObstacles::BlockedTile& shut) {
        is_blocked = true;
        is_wall = is_wall || !shut.is_door;
    });
    DynamicObstacles::TerrainCopies& terrain_copies = *obstacles.terrain_copies;
    terrain_copies.current.set_blocked(tile, is_blocked, terrain_copies.map);
    terrain_copies.with_doors_open.set_blocked(tile, is_wall, terrain_copies.map);
    terrain_copies.paths.note_change(tile);
}

/// Nothing can walk out of a wall, so a body inside a newly blocked tile is moved to the nearest floor.
void free_if_caught(World& world, Slot slot) {
    const Body& body = world.scene.bodies[slot];
    const Terrain& terrain = *world.terrain;
    const bool walks = world.kind_at(slot).speed > 0 && body.holder == no_slot &&
                       world.entity_flags[slot].controller != Controller::host;
    if (!walks || terrain.is_walkable(body.position) || !world.obstacles.terrain_copies->map.is_walkable(body.position))
        return;
    constexpr float reach_tiles = 8;
    const float radius_m = world.kind_at(slot).radius_m;
    const std::optional<Vec2> floor =
        terrain.nearest_fit(body.position, radius_m, radius_m + reach_tiles * terrain.tile_size_m());
    if (floor && terrain.are_connected(body.position, *floor)) relocate(world, slot, *floor);
}

/// Frees the bodies in a tile that has been blocked, and wakes the far ones whose legs may lead into it.
void clear_tile(World& world, TileCoord tile) {
    const Aabb2 box = world.terrain->bounds_of(tile);
    const Vec2 centre = (box.low + box.high) * 0.5F;
    const float reach_m =
        world.terrain->tile_size_m() + 2 * (world.max_speed * world.tick_s + world.max_collision_radius_m);
    std::vector<Slot> around;
    world.scene.moving.for_each_near(centre, reach_m, [&](Slot slot, Vec2 /*position*/) { around.push_back(slot); });
    for_each_far_within(world, centre, reach_m + longest_leg_m, [&](Slot slot, Vec2 position) {
        const Vec2 velocity = world.scene.bodies[slot].velocity;
        if (dot(velocity, centre - position) > 0 || distance(position, centre) <= reach_m) around.push_back(slot);
    });
    std::ranges::sort(around);
    for (const Slot slot : around) {
        if (!world.entity_flags[slot].needs_update) continue;
        wake(world, slot);
        free_if_caught(world, slot);
    }
}

/// Whether the path now crosses a wall, or might be shorter through one of the tiles that have opened.
bool is_outdated(const World& world, Slot slot, bool any_walled, std::span<const Vec2> opened) {
    const MoveState& move_state = world.move_states[slot];
    const Terrain& terrain = world.obstacles.terrain_copies->with_doors_open;
    const Vec2 here = world.scene.position_of(slot);
    Vec2 from = here;
    float left_m = 0;
    for (size_t leg = 0; leg <= move_state.waypoints.size(); ++leg) {
        const Vec2 to = leg == 0 ? move_state.waypoint : move_state.waypoints[move_state.waypoints.size() - leg];
        if (any_walled && !terrain.can_walk(from, to, world.kind_at(slot).radius_m)) return true;
        left_m += distance(std::exchange(from, to), to);
    }
    return !move_state.waypoints.empty() &&
           std::ranges::any_of(opened, [&](Vec2 gap) { return distance(here, gap) + distance(gap, from) < left_m; });
}

}  // namespace

EntityId DynamicObstacles::door_at(TileCoord tile) const {
    EntityId door = invalid_entity;
    for_each_blocker_of(*this, tile, [&](EntityId id, const BlockedTile& how) {
        if (door == invalid_entity && how.is_door) door = id;
    });
    return door;
}

const Terrain& terrain_with_doors_open(const World& world) {
    return world.obstacles.terrain_copies ? world.obstacles.terrain_copies->with_doors_open : *world.terrain;
}

const Terrain& static_terrain(const World& world) {
    return world.obstacles.terrain_copies ? world.obstacles.terrain_copies->map : *world.terrain;
}

const PathFinder* DynamicObstacles::paths() const { return terrain_copies ? &terrain_copies->paths : nullptr; }

std::vector<float> walker_radii(const Rulebook& rules) {
    std::set<float> radii;
    for (const Kind& kind : rules.kinds)
        if (kind.speed > 0) radii.insert(kind.radius_m);
    return {radii.begin(), radii.end()};
}

std::shared_ptr<DynamicObstacles::TerrainCopies> copy_terrain(const Rulebook& rules, const Terrain& map) {
    return rules.uses.blocks ? std::make_shared<DynamicObstacles::TerrainCopies>(map, walker_radii(rules)) : nullptr;
}

void init_terrain(World& world, const Terrain& map, std::shared_ptr<DynamicObstacles::TerrainCopies> copies) {
    DynamicObstacles& obstacles = world.obstacles;
    world.terrain = &map;
    obstacles.by_tile.clear();
    if (copies == nullptr) {
        obstacles = {};
        return;
    }
    obstacles.terrain_copies = std::move(copies);
    world.terrain = &obstacles.terrain_copies->current;
    for (const auto& [id, shut] : obstacles.blocked) obstacles.by_tile.emplace(shut.tile.y, shut.tile.x, id);
    for (const auto& [id, shut] : obstacles.blocked) redraw_tile(obstacles, shut.tile);
}

void change_obstacles(World& world, std::span<const ObstacleChange> changes) {
    DynamicObstacles& obstacles = world.obstacles;
    bool any_walled = false;
    std::vector<Vec2> opened;
    for (const auto& [blocker, now] : changes) {
        if (const auto was = obstacles.blocked.extract(blocker)) {
            const TileCoord tile = was.mapped().tile;
            obstacles.by_tile.erase({tile.y, tile.x, blocker});
            redraw_tile(obstacles, tile);
            const Aabb2 box = world.terrain->bounds_of(tile);
            if (!was.mapped().is_door) opened.push_back((box.low + box.high) * 0.5F);
        }
        if (!now) continue;
        obstacles.blocked.emplace(blocker, *now);
        obstacles.by_tile.emplace(now->tile.y, now->tile.x, blocker);
        redraw_tile(obstacles, now->tile);
        any_walled = any_walled || !now->is_door;
    }
    // By index, since freeing one adds it to the list.
    for (size_t at = world.tick_events.displaced.size(); at-- > 0;)
        if (const Slot slot = world.tick_events.displaced[at]; world.entity_flags[slot].needs_update)
            free_if_caught(world, slot);
    for (const auto& [blocker, now] : changes)
        if (now) clear_tile(world, now->tile);
    if (!any_walled && opened.empty()) return;
    for (size_t block = 0; block < world.sets.block_count(); ++block) {
        SlotSet::for_each_of(block, world.sets.updated[block] | world.sets.sleepers[block], [&](Slot slot) {
            MoveState& move_state = world.move_states[slot];
            if (move_state.state != MoveState::State::walking || !is_outdated(world, slot, any_walled, opened)) return;
            wake(world, slot);
            move_state.invalidate_path();
        });
    }
}

}  // namespace hearsay
