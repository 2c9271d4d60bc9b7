#include "world/world.hpp"

#include <algorithm>

#include "core/math/precision.hpp"

namespace hearsay {
namespace {

/// Adds nothing in a world that uses none of these.
void hash_game_state(const World& world, Hasher& hasher) {
    for (const auto& [id, owner] : world.relations.owners) hasher.add(id, owner);
    for (const auto& [bearer, id] : world.relations.attachments) hasher.add(bearer, id);
    for (const auto& [id, shut] : world.obstacles.blocked) hasher.add(id, shut.tile.x, shut.tile.y, shut.is_door);
    for (const auto& [walker, door_wait] : world.obstacles.door_waits)
        hasher.add(walker, door_wait.door, door_wait.due);
    for (const auto& [when, id] : world.periodic_effects) hasher.add(when, id);
    if (world.intents.last_number > 0) hasher.add(world.intents.last_number);
    for (const auto& [number, it] : world.intents.open) {
        if (it.seed != 0) hasher.add(it.seed);
        hasher.add(number, it.actor, it.action, it.target.id, it.option, it.owes_result, it.expires_at,
                   it.succeeded == true, it.succeeded == false);
    }
    for (const auto& [name, player] : world.players) {
        for (const char letter : player.kind) hasher.add(static_cast<unsigned char>(letter));
        for (const command::NamedValue& stat : player.starting_stats) hasher.add(stat.value);
    }
}

}  // namespace

World::World(const Rulebook& rulebook, const Terrain& ground, const Limits& bounds, uint64_t seed)
    : rules(&rulebook), terrain(&ground), limits(bounds), random(seed), tick_s(rulebook.seconds(1)) {
    scene.stat_count = rulebook.stats.size();
    population.rows.resize(rulebook.kinds.size());
    named.rows.resize(rulebook.spawn_names.size());
    tasks.index(rulebook, ground);
    measure_kinds();
    init_terrain(*this, ground);
}

void World::measure_kinds() {
    max_collision_radius_m = max_speed = 0;
    scene.has_details.clear();
    for (const Kind& kind : rules->kinds) {
        scene.has_details.push_back(has_details(kind) ? 1 : 0);
        if (kind.speed > 0) max_collision_radius_m = std::max(max_collision_radius_m, kind.radius_m);
        max_speed = std::max(max_speed, kind.speed);
    }
}

void World::set_stat(Slot slot, StatId stat, double value) {
    if (!kind_at(slot).stats[stat]) return;
    const Stat& bounds = rules->stats[stat];
    value = std::clamp(std::clamp(value, bounds.min, bounds.max), -largest_stat, largest_stat);
    scene.stats(slot)[raw(stat)] = value;
    // Drift goes on adding up between writes, but what is left from a larger value must not show in this one.
    if (double& remainder = remainders(slot)[raw(stat)]; value + remainder != value) remainder = 0;
}

void World::hash_into(Hasher& hasher) const {
    hasher.add(scene.tick, last_id);
    for (Slot slot = 0; slot < scene.bodies.size(); ++slot) {
        const Body& body = scene.bodies[slot];
        if (body.id == invalid_entity) continue;
        const Activity& activity = activities[slot];
        const MoveState& move_state = move_states[slot];
        hasher.add(slot, body.id, body.kind, body.position, body.heading, body.velocity, body.action, body.target,
                   body.holds, body.task, body.progress, scene.homes[slot]);
        hasher.add(activity.stage, activity.ordered, activity.intent.option, activity.began, activity.due);
        if (activity.intent.pace != 1) hasher.add(activity.intent.pace);
        if (activity.intent.seed != 0) hasher.add(activity.intent.seed);
        hasher.add(move_state.mode, move_state.state, move_state.goal, move_state.waypoint, move_state.stalled_ticks,
                   move_state.wants_path);
        for (const Vec2 waypoint : move_state.waypoints) hasher.add(waypoint);
        for (const double stat : scene.stats(slot)) hasher.add(stat);
        for (const double remainder : remainders(slot))
            if (remainder != 0) hasher.add(remainder);
        for (const Cooldown& cooldown : cooldowns[slot]) hasher.add(cooldown.action, cooldown.until);
    }
    tasks.hash_into(hasher);
    for (const auto& [when, id] : expiries) hasher.add(when, id);
    for (const auto& [when, spawn] : respawns) hasher.add(when, spawn);
    for (const auto& [name, player] : players) hasher.add(player.id, player.online, player.returns_at);
    hash_game_state(*this, hasher);
}

}  // namespace hearsay
