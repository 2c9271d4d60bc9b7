#include "world/dynamic_obstacles.hpp"

#include <algorithm>

#include "space/mesh/obstacle_boxes.hpp"
#include "space/pathfinding/path_finder.hpp"
#include "world/detail.hpp"
#include "world/lifecycle.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {

/// A simulation's own mutable copies of the map. Other simulations may share the original.
struct DynamicObstacles::TerrainCopies {
    /// What paths are planned on.
    struct WithDoorsOpen {
        WithDoorsOpen(const Terrain& original, const Rulebook& rules)
            : terrain(original.mutable_copy()), paths(terrain, walker_radii(rules), walker_radii_in_views(rules)) {}

        Terrain terrain;
        PathFinder paths;
    };

    TerrainCopies(const Terrain& original, const Rulebook& rules)
        : map(original),
          current(original.mutable_copy()),
          with_doors_open(can_wall_tiles(rules) ? std::make_unique<WithDoorsOpen>(original, rules) : nullptr) {}

    const Terrain& map;
    Terrain current;
    std::unique_ptr<WithDoorsOpen> with_doors_open;  ///< Null where it would always equal `map`.
};

namespace {

/// Calls `visit(id, blocked_tile)` for each entity that blocks the tile, oldest first.
template <class Visit>
void for_each_blocker_of(const DynamicObstacles& obstacles, TileCoord tile, Visit visit) {
    const auto last = obstacles.by_tile.lower_bound({tile.y, tile.x + 1, invalid_entity});
    for (auto entry = obstacles.by_tile.lower_bound({tile.y, tile.x, invalid_entity}); entry != last; ++entry)
        visit(std::get<EntityId>(*entry), obstacles.blocked.at(std::get<EntityId>(*entry)));
}

uint32_t views_closed_at(const Terrain& terrain, TileCoord tile) {
    uint32_t count = 0;
    for (size_t view = 0; view < terrain.view_count(); ++view)
        count += terrain.view(view).tiles_from(Tile::low).at(tile.x, tile.y) ? 1 : 0;
    return count;
}

/// Brings the terrain copies up to date at these tiles. Returns those that have changed for paths.
std::vector<TileCoord> redraw_tiles(DynamicObstacles& obstacles, std::span<const TileCoord> tiles) {
    auto& [map, current, with_doors_open] = *obstacles.terrain_copies;
    std::vector<TileCoord> changed;
    for (const TileCoord tile : tiles) {
        bool is_blocked = false;
        bool is_wall = false;
        for_each_blocker_of(obstacles, tile, [&](EntityId /*id*/, const DynamicObstacles::BlockedTile& shut) {
            is_blocked = true;
            is_wall = is_wall || !shut.is_door;
        });
        current.set_blocked(tile, is_blocked, map);
        if (with_doors_open == nullptr) continue;
        const uint32_t was_closed = views_closed_at(with_doors_open->terrain, tile);
        with_doors_open->terrain.set_blocked(tile, is_wall, map);
        if (views_closed_at(with_doors_open->terrain, tile) != was_closed) changed.push_back(tile);
    }
    if (!changed.empty()) with_doors_open->paths.note_changes(changed);
    return changed;
}

/// Adds a blocker to the index of tiles and to `tiles`, or its box to the terrain copies. Or removes it from them.
void set_listed(DynamicObstacles& obstacles, EntityId id, const DynamicObstacles::BlockedTile& shut, bool is_listed,
                std::vector<TileCoord>& tiles) {
    if (shut.box) {
        auto& [map, current, with_doors_open] = *obstacles.terrain_copies;
        const auto change = is_listed ? &ObstacleBoxes::add : &ObstacleBoxes::remove;
        (current.mutable_boxes().*change)(id, *shut.box);
        if (!shut.is_door && with_doors_open) (with_doors_open->terrain.mutable_boxes().*change)(id, *shut.box);
        return;
    }
    tiles.push_back(shut.tile);
    if (is_listed) {
        obstacles.by_tile.emplace(shut.tile.y, shut.tile.x, id);
    } else {
        obstacles.by_tile.erase({shut.tile.y, shut.tile.x, id});
    }
}

/// Nothing can walk out of a wall, so a body inside a newly blocked tile is moved to the nearest floor.
void free_if_caught(World& world, Slot slot) {
    const Body& body = world.scene.bodies[slot];
    const Terrain& terrain = terrain_at_slot(world, slot);
    const bool walks = world.kind_at(slot).speed > 0 && body.holder == no_slot && !world.scene.is_on_link(slot) &&
                       world.entity_flags[slot].controller != Controller::host;
    if (!walks || terrain.is_walkable(body.position) ||
        !terrain_for(static_terrain(world), world.kind_at(slot)).is_walkable(body.position))
        return;
    constexpr float reach_tiles = 8;
    const float radius_m = world.kind_at(slot).radius_m;
    const std::optional<Position> floor =
        terrain.nearest_fit(body.position, radius_m, radius_m + reach_tiles * terrain.tile_size_m());
    if (floor && terrain.are_connected(body.position, *floor)) relocate(world, slot, *floor);
}

/// Frees the bodies in a tile or a box that has been shut, and wakes the far ones whose legs may lead into it.
void clear_blocked(World& world, const DynamicObstacles::BlockedTile& shut) {
    const Aabb2 box = shut.box ? shut.box->footprint(0).bounds() : world.terrain->bounds_of(shut.tile);
    const Vec2 centre = (box.low + box.high) * 0.5F;
    const float side_m = shut.box ? distance(box.high, centre) : world.terrain->tile_size_m();
    const float reach_m = side_m + 2 * (world.max_speed * world.tick_s + world.max_collision_radius_m);
    std::vector<Slot> around;
    world.scene.moving.for_each_near(centre, reach_m, [&](Slot slot, Vec2 /*position*/) { around.push_back(slot); });
    for_each_far_within(world, centre, reach_m + longest_leg_m, [&](Slot slot, Position position) {
        const Vec2 velocity = world.scene.bodies[slot].velocity;
        if (dot(velocity, centre - position.flat()) > 0 || distance(position.flat(), centre) <= reach_m)
            around.push_back(slot);
    });
    std::ranges::sort(around);
    for (const Slot slot : around) {
        if (!world.entity_flags[slot].needs_update) continue;
        wake(world, slot);
        free_if_caught(world, slot);
    }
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
    const DynamicObstacles::TerrainCopies* const copies = world.obstacles.terrain_copies.get();
    return copies != nullptr && copies->with_doors_open ? copies->with_doors_open->terrain : static_terrain(world);
}

const Terrain& static_terrain(const World& world) {
    return world.obstacles.terrain_copies ? world.obstacles.terrain_copies->map : *world.terrain;
}

const PathFinder* DynamicObstacles::paths() const {
    return terrain_copies && terrain_copies->with_doors_open ? &terrain_copies->with_doors_open->paths : nullptr;
}

bool can_wall_tiles(const Rulebook& rules) {
    return std::ranges::any_of(rules.kinds, [](const Kind& kind) { return !kind.blocks.empty() && !kind.is_door(); });
}

std::vector<float> walker_radii(const Rulebook& rules, size_t mobility) {
    std::set<float> radii;
    for (const Kind& kind : rules.kinds)
        if (kind.speed > 0 && kind.mobility == mobility) radii.insert(kind.radius_m);
    return {radii.begin(), radii.end()};
}

std::vector<std::vector<float>> walker_radii_in_views(const Rulebook& rules) {
    std::vector<std::vector<float>> radii;
    while (radii.size() < rules.map.mobilities.size()) radii.push_back(walker_radii(rules, radii.size() + 1));
    return radii;
}

std::shared_ptr<DynamicObstacles::TerrainCopies> copy_terrain(const Rulebook& rules, const Terrain& map) {
    return rules.uses.blocks ? std::make_shared<DynamicObstacles::TerrainCopies>(map, rules) : nullptr;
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
    auto& [original, current, with_doors_open] = *obstacles.terrain_copies;
    world.terrain = &current;
    if (map.mesh() != nullptr) {
        current.mutable_boxes().clear();
        if (with_doors_open) with_doors_open->terrain.mutable_boxes().clear();
    }
    std::vector<TileCoord> tiles;
    for (const auto& [id, shut] : obstacles.blocked) set_listed(obstacles, id, shut, true, tiles);
    redraw_tiles(obstacles, tiles);
}

ObstacleBox box_of(const World& world, Slot slot) {
    return {world.scene.position_of(slot), world.scene.bodies[slot].heading, world.kind_at(slot).size};
}

void change_obstacles(World& world, std::span<const ObstacleChange> changes) {
    DynamicObstacles& obstacles = world.obstacles;
    std::vector<TileCoord> tiles;
    const auto note = [&](EntityId blocker, const DynamicObstacles::BlockedTile& shut, bool is_shut) {
        set_listed(obstacles, blocker, shut, is_shut, tiles);
        if (shut.box && !shut.is_door)
            obstacles.path_review.changes.push_back(
                {shut.box->base.flat(), !is_shut, static_cast<uint32_t>(world.entity_flags.size())});
    };
    for (const auto& [blocker, now] : changes) {
        if (const auto was = obstacles.blocked.extract(blocker)) note(blocker, was.mapped(), false);
        if (now) note(blocker, obstacles.blocked[blocker] = *now, true);
    }
    for (const TileCoord tile : redraw_tiles(obstacles, tiles)) {
        const Aabb2 box = world.terrain->bounds_of(tile);
        const Position centre = Position::on_tiles((box.low + box.high) * 0.5F);
        obstacles.path_review.changes.push_back(
            {centre.flat(), views_closed_at(terrain_with_doors_open(world), tile) < world.terrain->view_count(),
             static_cast<uint32_t>(world.entity_flags.size())});
    }
    // By index, since freeing one adds it to the list.
    for (size_t at = world.tick_events.displaced.size(); at-- > 0;)
        if (const Slot slot = world.tick_events.displaced[at]; world.entity_flags[slot].needs_update)
            free_if_caught(world, slot);
    for (const auto& [blocker, now] : changes)
        if (now) clear_blocked(world, *now);
    review_paths(world);
}

}  // namespace hearsay
