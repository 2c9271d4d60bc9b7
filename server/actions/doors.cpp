#include "actions/doors.hpp"

#include <algorithm>

#include "actions/action_resolution.hpp"
#include "actions/reach.hpp"
#include "actions/world_eval_context.hpp"
#include "space/mesh/box_collision.hpp"
#include "world/stat_rules.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {
namespace {

bool blocks_now(const World& world, const MindReader& minds, Slot slot) {
    const Expression& blocks = world.kind_at(slot).blocks;
    if (blocks.empty() || world.scene.bodies[slot].holder != no_slot) return false;
    WorldEvalContext world_context(world, minds, bindings_for(world, slot));
    return holds(blocks, world_context);
}

/// The closed door that the body would touch a quarter of a tile, or of a metre, further along its segment.
EntityId door_ahead(const World& world, Slot slot) {
    const Terrain& terrain = terrain_at_slot(world, slot);
    const Position here = world.scene.bodies[slot].position;
    const MoveState& move_state = world.move_states[slot];
    const Vec2 left =
        move_state.mode == MoveState::MoveMode::steer ? world.scene.bodies[slot].heading : move_state.waypoint - here;
    const Vec2 ahead = here + direction_or(left, {}) * std::min(length(left), terrain.tile_size_m() / 4);
    // Slightly narrow, so that it ignores a door that it only brushes past.
    const float radius_m = std::max(world.kind_at(slot).radius_m - terrain.tile_size_m() / 100, 0.F);
    if (terrain.mesh() != nullptr) {
        const auto hit = BoxCollision(terrain.boxes(), *terrain.mesh(), radius_m).first_hit(here, ahead);
        return hit && world.obstacles.blocked.at(hit->id).is_door ? hit->id : invalid_entity;
    }
    if (terrain.fits(Position::on_tiles(ahead), radius_m)) return invalid_entity;
    const Aabb2 body = Aabb2::around(ahead, radius_m);
    const std::optional<TileCoord> low = terrain.tile_under(Position::on_tiles(body.low));
    const std::optional<TileCoord> high = terrain.tile_under(Position::on_tiles(body.high));
    if (!low || !high) return invalid_entity;
    for (int y = low->y; y <= high->y; ++y) {
        for (int x = low->x; x <= high->x; ++x) {
            const Position nearest = nearest_in_tile(terrain, {x, y}, here);
            const EntityId door = world.obstacles.door_at({x, y});
            if (door != invalid_entity && dot(nearest - here, left) > 0)
                return door;  // Not one that has closed behind it.
        }
    }
    return invalid_entity;
}

bool lies_in(const Terrain& terrain, const DynamicObstacles::BlockedTile& shut, Position position) {
    return shut.box ? shut.box->footprint(0).distance_to(position.flat()) <= 0
                    : terrain.tile_under(position) == shut.tile;
}

/// What the entity shuts, if anything.
std::optional<DynamicObstacles::BlockedTile> shut_by(const World& world, const MindReader& minds, Slot slot) {
    const bool is_on_mesh = world.terrain->mesh() != nullptr;
    const std::optional<TileCoord> tile = world.terrain->tile_under(world.scene.bodies[slot].position);
    if (!(tile || is_on_mesh) || !blocks_now(world, minds, slot)) return std::nullopt;
    const bool is_door = world.kind_at(slot).is_door();
    if (is_on_mesh) return DynamicObstacles::BlockedTile{{}, is_door, box_of(world, slot)};
    return DynamicObstacles::BlockedTile{*tile, is_door};
}

bool may_use_doors(const World& world, Slot slot) {
    const std::optional<Players>& players = world.rules->players;
    return world.entity_flags[slot].controller != Controller::player ||
           (players && std::ranges::count(players->can, builtin::use) > 0);
}

void end_move(MoveState& move_state, MoveState::State state) {
    move_state.state = state;
    move_state.needs_plan = move_state.wants_path = false;
    move_state.waypoints.clear();
}

}  // namespace

EntityId stop_at_door(World& world, Slot slot) {
    MoveState& move_state = world.move_states[slot];
    const bool steers = move_state.mode == MoveState::MoveMode::steer;
    const EntityId door =
        move_state.state == MoveState::State::walking || steers ? door_ahead(world, slot) : invalid_entity;
    if (door == invalid_entity) return invalid_entity;
    const DynamicObstacles& obstacles = world.obstacles;
    const bool to_position = move_state.mode == MoveState::MoveMode::position;
    if (to_position && world.activities[slot].intent.target == door &&
        lies_in(*world.terrain, obstacles.blocked.at(door), move_state.goal)) {
        end_move(move_state, MoveState::State::arrived);
        return invalid_entity;
    }
    const auto door_wait = obstacles.door_waits.find(world.scene.bodies[slot].id);
    const bool has_tried = door_wait != obstacles.door_waits.end() && door_wait->second.door == door &&
                           door_wait->second.due < world.now();
    if (!has_tried && may_use_doors(world, slot)) return door;
    if (steers) return invalid_entity;  // It is a wall, for the net to turn from.
    end_move(move_state, to_position ? MoveState::State::no_path : MoveState::State::standing);
    move_state.until = world.now() + world.rules->tick_rate;
    return invalid_entity;
}

uint64_t use_doors(World& world, const MindReader& minds, std::span<const AtDoor> waiting) {
    Scene& scene = world.scene;
    const std::map<EntityId, DynamicObstacles::DoorWait> before = std::exchange(world.obstacles.door_waits, {});
    uint64_t used = 0;
    for (const auto [walker, door] : waiting) {
        const Slot slot = scene.slot_of(walker);
        const Slot door_slot = scene.slot_of(door);
        // An earlier walker may have opened the door, and using it again might close it.
        if (slot == no_slot || door_slot == no_slot || !blocks_now(world, minds, door_slot)) continue;
        const auto old = before.find(walker);
        const bool goes_on = old != before.end() && old->second.door == door;
        const Tick afresh = world.now() + world.kind_at(door_slot).use_time;
        const Tick due = goes_on ? std::min(old->second.due, afresh) : afresh;  // A reload may shorten the wait.
        world.obstacles.door_waits[walker] = {door, due};
        Body& body = scene.bodies[slot];
        body.action = builtin::use;
        body.target = door;
        body.heading = direction_or(scene.bodies[door_slot].position - body.position, body.heading);
        const Attempt attempt{.slot = slot, .actor = walker, .action = builtin::use, .target = door, .unchecked = true};
        if (due == world.now() && try_action(world, minds, attempt, {}) == Result::done) ++used;
    }
    return used;
}

void update_obstacles(World& world, const MindReader& minds) {
    if (!world.rules->uses.blocks) return;
    const DynamicObstacles& obstacles = world.obstacles;
    const SlotSets& sets = world.sets;
    std::vector<ObstacleChange> changes;
    size_t still_listed = 0;
    bool any_skipped = false;
    for (size_t block = 0; block < sets.block_count(); ++block) {
        // A far one wakes whenever its condition may change.
        const LaneMask asleep = sets.blockers[block] & sets.sleepers[block] & ~sets.updated[block];
        any_skipped |= asleep != 0;
        SlotSet::for_each_of(block, sets.blockers[block] & ~asleep, [&](Slot slot) {
            SettledRules& settled = world.settled_rules[slot];
            if (settled.blocks && world.entity_flags[slot].in_still_grid && world.scene.drift_lag(slot) == 0) {
                any_skipped = true;
                return;
            }
            settled.blocks = reads_only_stats(world.kind_at(slot).blocks) && world.scene.drift_lag(slot) == 0;
            const Body& body = world.scene.bodies[slot];
            const ObstacleChange change{body.id, shut_by(world, minds, slot)};
            const auto was = obstacles.blocked.find(body.id);
            still_listed += was == obstacles.blocked.end() ? 0 : 1;
            if (was == obstacles.blocked.end() ? change.now.has_value() : change.now != was->second)
                changes.push_back(change);
        });
    }
    if (any_skipped) {
        for (const DespawnEvent& despawned : world.scene.despawns)
            if (obstacles.blocked.contains(despawned.id)) changes.push_back({despawned.id});
    } else if (still_listed < obstacles.blocked.size()) {
        for (const auto& [id, shut] : obstacles.blocked)
            if (const Slot slot = world.scene.slot_of(id); slot == no_slot || !sets.blockers.contains(slot))
                changes.push_back({id});
    }
    change_obstacles(world, changes);
}

}  // namespace hearsay
