#include "actions/doors.hpp"

#include <algorithm>

#include "actions/reach.hpp"
#include "actions/resolving.hpp"
#include "actions/truth.hpp"

namespace hearsay {
namespace {

bool blocks_now(const World& world, const MindReader& minds, Slot slot) {
    const Expression& blocks = world.kind_at(slot).blocks;
    if (blocks.empty() || world.scene.bodies[slot].holder != no_slot) return false;
    Truth truth(world, minds, cast_for(world, slot));
    return holds(blocks, truth);
}

/// The shut door that the body would touch a quarter of a tile further along its leg.
EntityId door_ahead(const World& world, Slot slot) {
    const Terrain& terrain = *world.terrain;
    const Vec2 here = world.scene.bodies[slot].position;
    const Vec2 left = world.trips[slot].corner - here;
    const Vec2 ahead = here + direction_or(left, {}) * std::min(length(left), terrain.tile_size_m() / 4);
    // A shade narrow, so that a door which it only brushes past is left alone.
    const float radius_m = std::max(world.kind_at(slot).radius_m - terrain.tile_size_m() / 100, 0.F);
    if (terrain.fits(ahead, radius_m)) return invalid_entity;
    const Aabb2 body = Aabb2::around(ahead, radius_m);
    const std::optional<TileCoord> low = terrain.tile_under(body.low);
    const std::optional<TileCoord> high = terrain.tile_under(body.high);
    if (!low || !high) return invalid_entity;
    for (int y = low->y; y <= high->y; ++y) {
        for (int x = low->x; x <= high->x; ++x) {
            const Vec2 nearest = nearest_in_tile(terrain, {x, y}, here);
            const EntityId door = world.barriers.door_at({x, y});
            if (door != invalid_entity && dot(nearest - here, left) > 0)
                return door;  // Not one that has shut behind it.
        }
    }
    return invalid_entity;
}

bool may_use_doors(const World& world, Slot slot) {
    const std::optional<Players>& players = world.rules->players;
    return world.traits[slot].driver != Driver::player ||
           (players && std::ranges::count(players->can, builtin::use) > 0);
}

void end_trip(Trip& trip, Trip::State state) {
    trip.state = state;
    trip.needs_plan = trip.wants_route = false;
    trip.corners.clear();
}

}  // namespace

EntityId stop_at_door(World& world, Slot slot) {
    Trip& trip = world.trips[slot];
    const EntityId door = trip.state == Trip::State::walking ? door_ahead(world, slot) : invalid_entity;
    if (door == invalid_entity) return invalid_entity;
    const Barriers& barriers = world.barriers;
    const bool to_position = trip.aim == Trip::Aim::position;
    if (to_position && world.activities[slot].intent.target == door &&
        world.terrain->tile_under(trip.goal) == barriers.shut.at(door).tile) {
        end_trip(trip, Trip::State::arrived);
        return invalid_entity;
    }
    const auto knock = barriers.knocks.find(world.scene.bodies[slot].id);
    const bool has_tried =
        knock != barriers.knocks.end() && knock->second.door == door && knock->second.due < world.now();
    if (!has_tried && may_use_doors(world, slot)) return door;
    end_trip(trip, to_position ? Trip::State::no_path : Trip::State::standing);
    trip.until = world.now() + world.rules->tick_rate;
    return invalid_entity;
}

uint64_t use_doors(World& world, const MindReader& minds, std::span<const AtDoor> waiting) {
    Scene& scene = world.scene;
    const std::map<EntityId, Barriers::Knock> before = std::exchange(world.barriers.knocks, {});
    uint64_t used = 0;
    for (const auto [walker, door] : waiting) {
        const Slot slot = scene.slot_of(walker);
        const Slot door_slot = scene.slot_of(door);
        // Someone before it may have opened the door, and using it again might shut it.
        if (slot == no_slot || door_slot == no_slot || !blocks_now(world, minds, door_slot)) continue;
        const auto old = before.find(walker);
        const bool goes_on = old != before.end() && old->second.door == door;
        const Tick afresh = world.now() + world.kind_at(door_slot).use_time;
        const Tick due = goes_on ? std::min(old->second.due, afresh) : afresh;  // A reload may shorten the wait.
        world.barriers.knocks[walker] = {door, due};
        Body& body = scene.bodies[slot];
        body.action = builtin::use;
        body.target = door;
        body.heading = direction_or(scene.bodies[door_slot].position - body.position, body.heading);
        const Attempt attempt{.slot = slot, .actor = walker, .action = builtin::use, .target = door, .unchecked = true};
        if (due == world.now() && try_action(world, minds, attempt, {}) == Result::done) ++used;
    }
    return used;
}

void update_barriers(World& world, const MindReader& minds) {
    if (!world.rules->uses.blocks) return;
    const Barriers& barriers = world.barriers;
    std::vector<BarrierChange> changes;
    size_t still_listed = 0;
    for (const Slot slot : barriers.blockers) {
        const Body& body = world.scene.bodies[slot];
        BarrierChange change{body.id};
        if (const auto tile = world.terrain->tile_under(body.position); tile && blocks_now(world, minds, slot))
            change.now = {*tile, world.kind_at(slot).is_door()};
        const auto was = barriers.shut.find(body.id);
        still_listed += was == barriers.shut.end() ? 0 : 1;
        if (was == barriers.shut.end() ? change.now.has_value() : change.now != was->second) changes.push_back(change);
    }
    if (still_listed < barriers.shut.size())
        for (const auto& [id, shut] : barriers.shut)
            if (!barriers.blockers.contains(world.scene.slot_of(id))) changes.push_back({id});
    change_barriers(world, changes);
}

}  // namespace hearsay
