#include "world/lifecycle.hpp"

#include <algorithm>
#include <functional>

#include "rules/mind_bytes.hpp"
#include "world/columns.hpp"
#include "world/detail.hpp"
#include "world/disguises.hpp"
#include "world/entity_indexes.hpp"
#include "world/smart_objects.hpp"
#include "world/stat_rules.hpp"
#include "world/task_reservations.hpp"

namespace hearsay {
namespace {

Slot take_slot(World& world) {
    if (!world.free_slots.empty()) {
        std::ranges::pop_heap(world.free_slots, std::greater{});
        const Slot slot = world.free_slots.back();
        world.free_slots.pop_back();
        return slot;
    }
    const size_t count = world.scene.bodies.size() + 1;
    grow_slots(world, count);
    return static_cast<Slot>(count - 1);
}

void leave_still_grid(World& world, Slot slot) {
    EntityFlags& entity_flags = world.entity_flags[slot];
    if (!entity_flags.in_still_grid) return;
    world.scene.still.remove(world.scene.bodies[slot].position.flat(), slot);
    entity_flags.in_still_grid = false;
    entity_flags.in_moving_grid = true;
    world.index_flags(slot);
    ++world.still_changes;
}

void note_displaced(World& world, Slot slot) {
    if (world.rules->uses.each || world.rules->uses.blocks) world.tick_events.displaced.push_back(slot);
}

void schedule_respawn(World& world, Slot slot, DespawnEvent::Cause cause) {
    if (cause == DespawnEvent::Cause::crossed) return;  // It lives on in another zone.
    const EntityId id = world.scene.bodies[slot].id;
    if (world.entity_flags[slot].controller == Controller::player && cause != DespawnEvent::Cause::logged_out &&
        world.rules->players) {
        const std::string& name = world.player_names.at(id);
        Player& player = world.players.at(name);
        const std::span<const double> stats = world.scene.stats(slot);
        player.parked = {.stats = {stats.begin(), stats.end()}, .is_dead = true};
        player.returns_at = after(world.now(), world.rules->players->respawn);
        world.avatar_respawns.emplace(player.returns_at, name);
    }
    const uint32_t origin = world.spawned_by[slot];
    if (origin < surplus_spawn && world.rules->spawns[origin].respawn != forever)
        world.respawns.emplace(world.now() + world.rules->spawns[origin].respawn, origin);
}

}  // namespace

void derive_entity_flags(World& world, Slot slot) {
    const Kind& kind = world.kind_at(slot);
    EntityFlags& entity_flags = world.entity_flags[slot];
    const bool driven = entity_flags.controller != Controller::itself;
    const bool is_mobile = driven || kind.speed > 0 || kind.is_agent;
    entity_flags.thinks = kind.is_agent && !driven;
    entity_flags.needs_update = is_mobile || !kind.drift.empty() || kind.stats_vary || !kind.dies_when.empty() ||
                                world.activities[slot].ordered || (world.scene.has_detail && !kind.blocks.empty());
    entity_flags.is_static = !is_mobile && !kind.portable && !kind.is_prop && !kind.attached;
    world.collision_radii[slot] = kind.speed > 0 && world.scene.bodies[slot].holder == no_slot ? kind.radius_m : 0;
    if (kind.is_projectile && !driven) world.collision_radii[slot] = 0;
    world.scene.kinds[slot] = world.scene.bodies[slot].kind;
    const KindId worn = world.scene.disguises[slot].alias.kind;
    world.scene.apparent_kinds[slot] = worn == none<KindId> ? world.scene.kinds[slot] : worn;
    world.nearby[slot] = {};
    world.settled_rules[slot] = {};
    world.index_flags(slot);
}

Slot spawn(World& world, const SpawnParams& params) {
    const Kind& kind = world.rules->kinds[params.kind];
    const uint64_t mind_bytes = params.controller == Controller::itself ? mind_bytes_of(kind, *world.rules) : 0;
    if (world.scene.slots.size() >= world.limits.entities || world.mind_bytes + mind_bytes > world.limits.mind_bytes) {
        world.problem_reports.push_back({Problem::spawn_over_limit, params.kind});
        return no_slot;
    }
    const Slot slot = take_slot(world);
    reset_slot(world, slot);
    const EntityId id = params.id == invalid_entity ? EntityId{++world.last_id} : params.id;
    world.scene.bodies[slot] = {.id = id, .position = params.position, .heading = params.heading, .kind = params.kind};
    world.scene.homes[slot] = params.position;
    world.scene.slots.set(id, slot);
    world.entity_flags[slot] = {.controller = params.controller, .in_moving_grid = true};
    world.spawned_by[slot] = params.spawned_by;
    world.spawned_at[slot] = world.now();
    derive_entity_flags(world, slot);

    for (const std::optional<double>& start : kind.stats)
        if (start) world.set_stat(slot, kind.stats.id_of(start), *start);
    for (const StatValue& given : params.stats) world.set_stat(slot, given.stat, given.value);
    if (params.owner != invalid_entity) world.relations.set_owner(id, params.owner);
    if (world.rules->uses.disguises) world.scene.disguises[slot].owner_alias = alias_of(world, params.owner);
    if (params.bearer != invalid_entity) world.relations.attach(id, params.bearer);
    evaluate_starting_stats(world, slot, params.stats, params.start_rules);
    if (slot < world.scene.speeds.size()) world.scene.speeds[slot] = kind.speed;
    add_to_indexes(world, slot);
    note_displaced(world, slot);

    if (kind.lifetime != forever) world.expiries.emplace(world.now() + kind.lifetime, id);
    world.still_changes += world.entity_flags[slot].is_static ? 1 : 0;
    world.mind_bytes += mind_bytes;
    ++world.population[params.kind];
    world.tick_events.spawned_slots.push_back(slot);
    if (!kind.spots.empty()) init_smart_object(world, slot);
    return slot;
}

void despawn(World& world, Slot slot, DespawnEvent::Cause cause, EntityId by) {
    Body& body = world.scene.bodies[slot];
    const Kind& kind = world.kind_at(slot);
    prepare_to_move(world, slot);
    end_activity(world, slot, Result::interrupted, world.tick_events.action_results);
    if (body.task != none<TaskId>) release_reservation(world, slot);
    if (!kind.spots.empty()) destroy_smart_object(world, slot);
    if (body.holds != no_slot) put_down(world, body.holds);
    put_down(world, slot);
    body.position = world.scene.ground_position_of(slot);
    world.scene.crossings.erase(body.id);
    leave_still_grid(world, slot);
    schedule_respawn(world, slot, cause);
    remove_from_indexes(world, slot);

    world.scene.despawns.push_back({body.id, body.kind, cause, body.position, by, slot});
    world.scene.slots.erase_alias(world.scene.disguises[slot].alias.id);
    world.scene.slots.erase(body.id);
    if (kind.lifetime != forever) world.expiries.erase({world.spawned_at[slot] + kind.lifetime, body.id});
    if (world.entity_flags[slot].thinks) world.mind_bytes -= mind_bytes_of(kind, *world.rules);
    --world.population[body.kind];
    world.followers.erase(slot);
    if (slot < world.avoided.size()) world.avoided[slot].clear();
    world.ballistics.pushes.erase(body.id);
    world.ballistics.flights.erase(body.id);
    world.vacated_slots.push_back(slot);
    world.entity_flags[slot] = {};
    world.index_flags(slot);
    world.collision_radii[slot] = 0;
    drop_relations(world, std::exchange(body.id, invalid_entity));
}

void backdate(World& world, Slot slot, Tick spawned_at) {
    const Ticks lifetime = world.kind_at(slot).lifetime;
    const EntityId id = world.scene.bodies[slot].id;
    remove_from_indexes(world, slot);
    if (world.expiries.erase({after(world.spawned_at[slot], lifetime), id}) > 0)
        world.expiries.emplace(spawned_at + lifetime, id);
    world.spawned_at[slot] = spawned_at;
    add_to_indexes(world, slot);
}

void displace(World& world, Slot slot, Position position) {
    prepare_to_move(world, slot);
    leave_still_grid(world, slot);
    world.settled_rules[slot] = {};
    put_down(world, slot);
    Body& body = world.scene.bodies[slot];
    body.position = position;
    world.scene.crossings.erase(body.id);
    note_displaced(world, slot);
    if (body.holds != no_slot) {
        world.scene.bodies[body.holds].position = position;
        note_displaced(world, body.holds);
    }
    if (world.tasks.smart_objects.contains(body.id)) world.tasks.unsettled.insert(body.id);
}

void relocate(World& world, Slot slot, Position position) {
    displace(world, slot, position);
    world.stances[slot] = Stance::placed;
    if (const auto push = world.ballistics.pushes.find(world.scene.bodies[slot].id);
        push != world.ballistics.pushes.end())
        push->second = {};
    // Keep the stall count, so that a body which is teleported back again and again is detected as stuck.
    MoveState& move_state = world.move_states[slot];
    const uint16_t stalled_ticks = move_state.stalled_ticks;
    move_state.invalidate_path();
    move_state.stalled_ticks = stalled_ticks;
}

void pick_up(World& world, Slot holder, Slot item) {
    prepare_to_move(world, item);
    put_down(world, item);
    Body& held = world.scene.bodies[item];
    held.holder = holder;
    world.scene.crossings.erase(held.id);
    held.position = world.scene.bodies[holder].position;
    world.scene.bodies[holder].holds = item;
    world.collision_radii[item] = 0;
    world.carried.insert(item);
    world.note_shifted(item);
}

void put_down(World& world, Slot item) {
    Body& held = world.scene.bodies[item];
    if (held.holder == no_slot) return;
    Body& holder = world.scene.bodies[held.holder];
    held.position = world.scene.ground_position_of(held.holder);
    held.velocity = {};
    held.holder = holder.holds = no_slot;
    world.carried.erase(item);
    world.stances[item] = Stance::placed;
    world.note_shifted(item);
    world.move_states[item].invalidate_path();
    derive_entity_flags(world, item);
}

void end_activity(World& world, Slot slot, Result result, std::vector<ActionResult>& action_results) {
    Activity& activity = world.activities[slot];
    if (activity.stage == Activity::Stage::over) return;
    const Intent& intent = activity.intent;
    // An agent with nothing to do idles by no option, and that is neither its choice nor an order.
    if (!activity.ordered && intent.option == none<OptionId>) return close_activity(world, slot);
    action_results.push_back({slot,
                              {world.scene.bodies[slot].id, intent.action, intent.target, result},
                              intent.option,
                              false,
                              activity.began == world.now() && result != Result::unreachable});
    close_activity(world, slot);
}

void close_activity(World& world, Slot slot) {
    Activity& activity = world.activities[slot];
    activity.stage = Activity::Stage::over;
    if (activity.ordered) activity = {};
    world.move_states[slot].start_move(MoveState::MoveMode::stay, {});
}

}  // namespace hearsay
