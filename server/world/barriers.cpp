#include "world/barriers.hpp"

#include <algorithm>

#include "space/pathfinding/path_finder.hpp"
#include "world/lifecycle.hpp"
#include "world/open_ground.hpp"

namespace hearsay {

/// A simulation's own copies of the map, which other simulations may share.
struct Barriers::Ground {
    Ground(const Terrain& original, std::span<const float> radii)
        : map(original), as_it_is(original), with_doors_open(original), paths(with_doors_open, radii) {}

    const Terrain& map;
    Terrain as_it_is, with_doors_open;
    PathFinder paths;
};

namespace {

/// Calls `visit(id, shut)` for each entity that shuts the tile, oldest first.
template <class Visit>
void for_each_shutting(const Barriers& barriers, TileCoord tile, Visit visit) {
    const auto last = barriers.by_tile.lower_bound({tile.y, tile.x + 1, invalid_entity});
    for (auto entry = barriers.by_tile.lower_bound({tile.y, tile.x, invalid_entity}); entry != last; ++entry)
        visit(std::get<EntityId>(*entry), barriers.shut.at(std::get<EntityId>(*entry)));
}

void redraw_tile(Barriers& barriers, TileCoord tile) {
    bool is_shut = false;
    bool is_wall = false;
    for_each_shutting(barriers, tile, [&](EntityId /*id*/, const Barriers::Shut& shut) {
        is_shut = true;
        is_wall = is_wall || !shut.is_door;
    });
    Barriers::Ground& ground = *barriers.ground;
    ground.as_it_is.set_blocked(tile, is_shut, ground.map);
    ground.with_doors_open.set_blocked(tile, is_wall, ground.map);
    ground.paths.note_change(tile);
}

/// Nothing can walk out of a wall, so a body that a tile has shut on is put on the nearest floor.
void free_if_caught(World& world, Slot slot) {
    const Body& body = world.scene.bodies[slot];
    const Terrain& terrain = *world.terrain;
    const bool walks =
        world.kind_at(slot).speed > 0 && body.holder == no_slot && world.traits[slot].driver != Driver::host;
    if (!walks || terrain.is_walkable(body.position) || !world.barriers.ground->map.is_walkable(body.position)) return;
    constexpr float reach_tiles = 8;
    const float radius_m = world.kind_at(slot).radius_m;
    const std::optional<Vec2> floor =
        terrain.nearest_fit(body.position, radius_m, radius_m + reach_tiles * terrain.tile_size_m());
    if (floor && terrain.are_connected(body.position, *floor)) relocate(world, slot, *floor);
}

/// Whether the trip's legs now cross a wall, or might be shorter through one of the tiles that have opened.
bool is_outdated(const World& world, Slot slot, bool any_walled, std::span<const Vec2> opened) {
    const Trip& trip = world.trips[slot];
    const Terrain& terrain = world.barriers.ground->with_doors_open;
    const Vec2 here = world.scene.bodies[slot].position;
    Vec2 from = here;
    float left_m = 0;
    for (size_t leg = 0; leg <= trip.corners.size(); ++leg) {
        const Vec2 to = leg == 0 ? trip.corner : trip.corners[trip.corners.size() - leg];
        if (any_walled && !terrain.can_walk(from, to, world.kind_at(slot).radius_m)) return true;
        left_m += distance(std::exchange(from, to), to);
    }
    return !trip.corners.empty() &&
           std::ranges::any_of(opened, [&](Vec2 gap) { return distance(here, gap) + distance(gap, from) < left_m; });
}

}  // namespace

EntityId Barriers::door_at(TileCoord tile) const {
    EntityId door = invalid_entity;
    for_each_shutting(*this, tile, [&](EntityId id, const Shut& how) {
        if (door == invalid_entity && how.is_door) door = id;
    });
    return door;
}

const Terrain& ground_with_doors_open(const World& world) {
    return world.barriers.ground ? world.barriers.ground->with_doors_open : *world.terrain;
}

const Terrain& bare_map(const World& world) {
    return world.barriers.ground ? world.barriers.ground->map : *world.terrain;
}

const PathFinder* Barriers::paths() const { return ground ? &ground->paths : nullptr; }

void lay_ground(World& world, const Terrain& map) {
    Barriers& barriers = world.barriers;
    world.terrain = &map;
    barriers.by_tile.clear();
    barriers.ground.reset();
    if (!world.rules->uses.blocks) {
        barriers = {};
        return;
    }
    std::vector<float> radii;
    for (const Kind& kind : world.rules->kinds)
        if (kind.speed > 0) radii.push_back(kind.radius_m);
    barriers.ground = std::make_shared<Barriers::Ground>(map, radii);
    world.terrain = &barriers.ground->as_it_is;
    for (const auto& [id, shut] : barriers.shut) barriers.by_tile.emplace(shut.tile.y, shut.tile.x, id);
    for (const auto& [id, shut] : barriers.shut) redraw_tile(barriers, shut.tile);
}

void change_barriers(World& world, std::span<const BarrierChange> changes) {
    Barriers& barriers = world.barriers;
    bool any_shut = false;
    bool any_walled = false;
    std::vector<Vec2> opened;
    for (const auto& [blocker, now] : changes) {
        if (const auto was = barriers.shut.extract(blocker)) {
            const TileCoord tile = was.mapped().tile;
            barriers.by_tile.erase({tile.y, tile.x, blocker});
            redraw_tile(barriers, tile);
            const Aabb2 box = world.terrain->bounds_of(tile);
            if (!was.mapped().is_door) opened.push_back((box.low + box.high) * 0.5F);
        }
        if (!now) continue;
        barriers.shut.emplace(blocker, *now);
        barriers.by_tile.emplace(now->tile.y, now->tile.x, blocker);
        redraw_tile(barriers, now->tile);
        any_shut = true;
        any_walled = any_walled || !now->is_door;
    }
    // By index, since freeing one adds it to the list.
    for (size_t at = world.news.displaced.size(); at-- > 0;)
        if (const Slot slot = world.news.displaced[at]; world.traits[slot].restless) free_if_caught(world, slot);
    if (!any_shut && opened.empty()) return;
    for (Slot slot = 0; slot < world.traits.size(); ++slot) {
        if (!world.traits[slot].restless) continue;
        if (any_shut) free_if_caught(world, slot);
        if (world.trips[slot].state == Trip::State::walking && is_outdated(world, slot, any_walled, opened))
            world.trips[slot].lose_way();
    }
}

}  // namespace hearsay
