#include "world/spawning.hpp"

#include <algorithm>

#include "space/mesh/mesh_terrain.hpp"
#include "world/lifecycle.hpp"
#include "world/placement.hpp"
#include "world/terrain_access.hpp"

namespace hearsay {
namespace {

/// Scans the area's tiles, starting from a random one.
std::optional<Position> any_floor_in(const Aabb2& area, const Terrain& terrain, RandomKey key) {
    const float tile_m = terrain.tile_size_m();
    const auto left = static_cast<uint32_t>(area.low.x / tile_m);
    const auto top = static_cast<uint32_t>(area.low.y / tile_m);
    const uint32_t columns = std::max(static_cast<uint32_t>(std::ceil(area.high.x / tile_m)), left + 1) - left;
    const uint32_t rows = std::max(static_cast<uint32_t>(std::ceil(area.high.y / tile_m)), top + 1) - top;
    const uint32_t first = key.below(columns * rows);
    for (uint32_t i = 0; i < columns * rows; ++i) {
        const uint32_t tile = (first + i) % (columns * rows);
        const uint32_t row = top + tile / columns;
        const Vec2 centre =
            Vec2{static_cast<float>(left + tile % columns) + 0.5F, static_cast<float>(row) + 0.5F} * tile_m;
        const Position position{std::clamp(centre.x, area.low.x, area.high.x),
                                std::clamp(centre.y, area.low.y, area.high.y)};
        if (terrain.is_walkable(position)) return position;
    }
    return std::nullopt;
}

Aabb3 bounds_of(const Placement& placement, const MeshTerrain& mesh) {
    const Aabb3 all = mesh.everywhere();
    const Aabb2 area = placement.area.value_or(all.flat());
    const auto [low_m, high_m] = placement.heights.value_or(Placement::Heights{all.low.z, all.high.z});
    return {at_height(area.low, low_m), at_height(area.high, high_m)};
}

/// On ground that is open now, or failing that under a blocker, as at the start. A walker is then put beside it.
std::optional<Position> position_for(const World& world, const Placement& placement, KindId kind, RandomKey key) {
    const Kind& of = world.rules->kinds[kind];
    const std::optional<Position> open = choose_position(placement, of.radius_m, terrain_for(*world.terrain, of), key);
    if (open || !world.obstacles.terrain_copies) return open;
    return choose_position(placement, of.radius_m, terrain_for(static_terrain(world), of), key);
}

std::optional<Position> position_of(const World& world, const Spawn& entry, uint64_t id) {
    return position_for(world, entry.placement, entry.kind, world.random.with(id));
}

Slot spawn_at(World& world, uint32_t spawn_index, Position position, EntityId id = invalid_entity) {
    const Spawn& entry = world.rules->spawns[spawn_index];
    return spawn(world, {.kind = entry.kind,
                         .position = position,
                         .heading = exact::direction(entry.facing_degrees),
                         .stats = entry.stats,
                         .spawned_by = spawn_index,
                         .id = id,
                         .start_rules = entry.start_rules});
}

Slot spawn_one_of(World& world, uint32_t spawn_index) {
    const std::optional<Position> position = position_of(world, world.rules->spawns[spawn_index], world.last_id + 1);
    return position ? spawn_at(world, spawn_index, *position) : no_slot;
}

/// Gives each entity the id and position that it would get one by one, but assigns slots in spatial order for cache
/// locality. Changes nothing when it fails.
bool spawn_crowd(World& world, uint32_t spawn_index, uint32_t count) {
    constexpr float band_m = 64;
    const Spawn& entry = world.rules->spawns[spawn_index];
    if (!world.rules->kinds[entry.kind].spots.empty()) return false;  // Its props' ids would be interleaved.
    std::vector<std::pair<EntityId, Position>> crowd;
    for (uint64_t id = world.last_id + 1; crowd.size() < count; ++id) {
        const std::optional<Position> position = position_of(world, entry, id);
        if (!position) return false;
        crowd.emplace_back(EntityId{id}, *position);
    }
    world.last_id += count;
    std::ranges::stable_sort(
        crowd, {}, [](const auto& one) { return std::pair{std::floor(one.second.y / band_m), one.second.x}; });
    for (const auto& [id, position] : crowd) spawn_at(world, spawn_index, position, id);
    return true;
}

bool is_reset_by_death(StatId stat, const Kind& kind, const Players& players) {
    const auto reads_it = [&](const Node& node) { return node.op == Op::stat && node.name_as<StatId>() == stat; };
    return std::ranges::any_of(kind.dies_when.nodes, reads_it) || std::ranges::count(players.reset, stat) > 0;
}

/// The stats that override the kind's. Of two values for one stat, the later wins.
std::vector<StatValue> starting_stats_of(const Player& player, const Rulebook& rules) {
    std::vector<StatValue> stats;
    for (const auto& [name, value] : player.starting_stats)
        if (const StatId stat = rules.stats.find(name); stat != none<StatId>) stats.push_back({stat, value});
    std::ranges::copy(stats_kept_by_dead(player, rules), std::back_inserter(stats));
    return stats;
}

bool spawn_avatar(World& world, Player& player, std::optional<Position> position = {}) {
    const Rulebook& rules = *world.rules;
    const KindId kind = player.kind_under(rules);
    const bool resumes = player.parked && !player.parked->is_dead;
    if (resumes &&
        terrain_for(*world.terrain, rules.kinds[kind]).region_at(player.parked->position) != Terrain::no_region)
        position = player.parked->position;
    if (!position)
        position = position_for(world, rules.players->placement, kind,
                                world.random.with(world.now(), player.id, world.last_id));
    const std::vector<StatValue> stats = starting_stats_of(player, rules);
    const Slot slot = position ? spawn(world, {.kind = kind,
                                               .position = *position,
                                               .stats = stats,
                                               .controller = Controller::player,
                                               .id = player.id})
                               : no_slot;
    if (slot == no_slot) return false;
    player.id = world.scene.bodies[slot].id;
    if (resumes) {
        world.scene.bodies[slot].heading = player.parked->heading;
        world.scene.homes[slot] = player.parked->home;
        world.cooldowns[slot] = player.parked->cooldowns;
        std::ranges::copy(player.parked->stats, world.scene.stats(slot).begin());
    }
    player.parked.reset();
    return true;
}

/// A walker that a bird spawns over water could never move, so it starts on the nearest ground that is open to it.
Position on_own_ground(const World& world, const Kind& kind, Position position) {
    constexpr float reach_m = 16;
    if (world.rules->map.mobilities.empty() || kind.speed == 0) return position;
    const Terrain& terrain = terrain_for(*world.terrain, kind);
    if (terrain.is_walkable(position)) return position;
    return terrain.nearest_fit(position, kind.radius_m, reach_m).value_or(position);
}

void spawn_now(World& world, const EffectSpawn& request) {
    const auto [kind, position, heading, owner, bearer] = request;
    spawn(world, {.kind = kind,
                  .position = on_own_ground(world, world.rules->kinds[kind], position),
                  .heading = heading,
                  .owner = owner,
                  .bearer = bearer});
}

/// While it waited, its bearer may have gone, or a reload may have changed its kind.
void spawn_deferred(World& world, EffectSpawn request) {
    if (!world.rules->kinds[request.kind].attached) request.bearer = invalid_entity;
    if (request.bearer != invalid_entity && world.scene.slot_of(request.bearer) == no_slot) return;
    spawn_now(world, request);
}

template <class Timers>
std::optional<typename Timers::value_type::second_type> take_due(Timers& timers, Tick now, size_t& budget) {
    if (budget == 0 || timers.empty() || timers.begin()->first > now) return std::nullopt;
    --budget;
    return timers.extract(timers.begin()).value().second;
}

/// A larger burst of lifetimes that end together takes more of each tick, so that it does not linger.
size_t expiries_a_tick(const World& world) {
    constexpr size_t share = 5, most_bursts = 32;
    if (world.expiries.size() <= burst_per_tick) return burst_per_tick;
    const Slot first = world.scene.slot_of(world.expiries.begin()->second);
    if (first == no_slot) return burst_per_tick;
    // A despawn's cost follows the number of agents around it.
    const size_t for_each_agent = world.scene.slots.size() / std::max<size_t>(world.sets.agents.size(), 1);
    return std::clamp<size_t>(world.population[world.scene.bodies[first].kind] / share, burst_per_tick,
                              burst_per_tick * std::clamp<size_t>(for_each_agent, 1, most_bursts));
}

}  // namespace

std::optional<Position> choose_position(const Placement& placement, float radius_m, const Terrain& terrain,
                                        RandomKey key) {
    if (placement.at) {
        // A point that suits the level's walker may be too near a wall for a larger body.
        constexpr float room_m = 16;
        const MeshTerrain* const mesh = terrain.mesh();
        if (terrain.is_walkable(*placement.at)) return placement.at;
        return mesh != nullptr && mesh->is_too_narrow_at(*placement.at) ? mesh->nearest_fit(*placement.at, room_m)
                                                                        : std::nullopt;
    }
    if (const MeshTerrain* mesh = terrain.mesh()) return mesh->random_position(bounds_of(placement, *mesh), key);
    const Aabb2 whole{{}, terrain.size_m()};
    const Aabb2 wanted = placement.area.value_or(whole);
    const Aabb2 area{{std::max(wanted.low.x, 0.F), std::max(wanted.low.y, 0.F)},
                     {std::min(wanted.high.x, whole.high.x), std::min(wanted.high.y, whole.high.y)}};
    if (area.low.x > area.high.x || area.low.y > area.high.y) return std::nullopt;
    constexpr int tries = 256;
    const auto draw = [&, size = area.high - area.low](int attempt) {
        return Position::on_tiles(area.low +
                                  Vec2{size.x * key.with(attempt, 0).unit(), size.y * key.with(attempt, 1).unit()});
    };
    const auto has_room = [&](Position position) {
        return terrain.is_walkable(position) && terrain.fits(position, radius_m);
    };
    for (int attempt = 0; attempt < tries; ++attempt)
        if (const Position position = draw(attempt);
            has_room(position) && (placement.outline.empty() || is_in_shape(placement, position)))
            return position;
    if (placement.outline.empty()) return any_floor_in(area, terrain, key);
    // A thin shape fills too little of its bounds to be hit by chance.
    for (int attempt = tries; attempt < 2 * tries; ++attempt)
        if (const auto position = point_across(placement, draw(attempt).y, key.with(attempt, 2));
            position && has_room(*position))
            return position;
    return nearest_floor_in(placement, terrain, draw(0));
}

void spawn_from(World& world, uint32_t spawn_index, uint32_t count) {
    constexpr uint32_t min_crowd = 1024;  // Fewer stay in the cache, in whatever order.
    if (count >= min_crowd && spawn_crowd(world, spawn_index, count)) return;
    const Spawn& entry = world.rules->spawns[spawn_index];
    for (uint32_t i = 0; i < count; ++i) {
        const Slot slot = spawn_one_of(world, spawn_index);
        if (slot != no_slot && entry.name != none<SpawnNameId>) world.set_name(entry.name, world.scene.bodies[slot].id);
    }
}

void spawn_or_defer(World& world, const EffectSpawn& request) {
    // Its starting stats may read its owner, who would have changed or gone by a later tick.
    const Kind& kind = world.rules->kinds[request.kind];
    const bool reads_owner = request.owner != invalid_entity && !(kind.start_rules.empty() && kind.bounded.empty());
    // A freed slot is quick to fill, so a steady turnover of any size is not delayed.
    if (world.tick_events.spawned_slots.size() < burst_per_tick || !world.free_slots.empty() || reads_owner)
        return spawn_now(world, request);
    if (world.scene.slots.size() + world.deferred_spawns.all().size() >= world.limits.entities)
        return world.problem_reports.push_back({Problem::spawn_over_limit, request.kind});
    world.deferred_spawns.push(request);
}

void spawn_deferred_after(World& world, size_t kept) {
    for (const EffectSpawn& request : world.deferred_spawns.take_after(kept)) spawn_deferred(world, request);
}

void spawn_owed(World& world) {
    for (uint32_t budget = burst_per_tick; budget > 0 && !world.owed_spawns.empty();) {
        auto& [entry, owed] = *world.owed_spawns.begin();
        const uint32_t count = std::min(owed, budget);
        spawn_from(world, entry, count);
        budget -= count;
        owed -= count;
        if (owed == 0) world.owed_spawns.erase(world.owed_spawns.begin());
    }
}

void run_timers(World& world) {
    const Tick now = world.now();
    const Tick retry_at = now + world.rules->tick_rate;
    // A longer queue is served faster, so that it stays bounded at any rate of spawning.
    const size_t waiting = world.deferred_spawns.all().size();
    for (size_t left = std::min(waiting, std::max<size_t>(burst_per_tick, waiting / 64)); left > 0; --left)
        spawn_deferred(world, world.deferred_spawns.pop());
    // Each budget grows by what this tick has fed to such timers, so a steady turnover of any size never falls behind.
    size_t budget = expiries_a_tick(world) + world.tick_events.spawned_slots.size();
    while (const auto id = take_due(world.expiries, now, budget))
        if (const Slot slot = world.scene.slot_of(*id); slot != no_slot)
            despawn(world, slot, DespawnEvent::Cause::expired);
    budget = burst_per_tick + world.scene.despawns.size();
    while (const auto index = take_due(world.respawns, now, budget))
        if (spawn_one_of(world, *index) == no_slot) world.respawns.emplace(retry_at, *index);
    spawn_owed(world);
    budget = burst_per_tick;
    while (const auto name = take_due(world.avatar_respawns, now, budget)) {
        Player& player = world.players.at(*name);
        const bool awaited = player.online && world.rules->players && world.scene.slot_of(player.id) == no_slot;
        if (awaited && !spawn_avatar(world, player)) world.avatar_respawns.emplace(retry_at, *name);
    }
}

std::vector<StatValue> stats_kept_by_dead(const Player& player, const Rulebook& rules) {
    std::vector<StatValue> kept;
    if (!player.parked || !player.parked->is_dead || !rules.players) return kept;
    const Kind& kind = rules.kinds[player.kind_under(rules)];
    for (const Stat& stat : rules.stats)
        if (const StatId id = rules.stats.id_of(stat); kind.stats[id] && !is_reset_by_death(id, kind, *rules.players))
            kept.push_back({id, player.parked->stats[raw(id)]});
    return kept;
}

EntityId join(World& world, const command::Join& request) {
    const std::string& name = request.player;
    Player& player = world.players[name];
    const bool is_new = player.id == invalid_entity;
    if (is_new) player = {.kind = request.kind, .starting_stats = request.stats};
    if (world.scene.slot_of(player.id) == no_slot && player.returns_at <= world.now() &&
        !spawn_avatar(world, player, is_new ? request.at : std::nullopt)) {
        if (is_new) world.players.erase(name);
        return invalid_entity;
    }
    player.online = true;
    world.player_names[player.id] = name;
    return player.id;
}

void leave(World& world, const std::string& name) {
    const auto found = world.players.find(name);
    if (found == world.players.end()) return;
    Player& player = found->second;
    player.online = false;
    const Slot slot = world.scene.slot_of(player.id);
    if (slot == no_slot) return;
    const Body& body = world.scene.bodies[slot];
    const std::span<const double> stats = world.scene.stats(slot);
    player.parked = {world.scene.ground_position_of(slot),
                     body.heading,
                     world.scene.homes[slot],
                     {stats.begin(), stats.end()},
                     world.cooldowns[slot]};
    despawn(world, slot, DespawnEvent::Cause::logged_out);
}

void forget_player(World& world, const std::string& name) {
    const auto player = world.players.extract(name);
    if (!player) return;
    world.player_names.erase(player.mapped().id);
    // By name, since a respawn that found no room is rescheduled for another tick.
    std::erase_if(world.avatar_respawns, [&](const auto& revival) { return revival.second == name; });
}

}  // namespace hearsay
