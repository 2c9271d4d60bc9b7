#include "world/migration.hpp"

#include <algorithm>

#include "model/remap_fields.hpp"
#include "rules/mind_bytes.hpp"
#include "world/avatar_preview.hpp"
#include "world/columns.hpp"
#include "world/entity_indexes.hpp"
#include "world/lifecycle.hpp"
#include "world/spawning.hpp"
#include "world/stat_rules.hpp"

namespace hearsay {
namespace {

template <class Id>
bool is_gone(Id id, const RuleIdRemap& remap) {
    return id != none<Id> && remap(id) == none<Id>;
}

bool can_go_on(const Activity& activity, const Kind& kind, const RuleIdRemap& remap) {
    const Intent& intent = activity.intent;
    if (is_gone(intent.action, remap) || is_gone(intent.target_kind, remap)) return false;
    if (activity.ordered || intent.option == none<OptionId>) return true;
    return kind.is_agent && !is_gone(intent.option, remap) &&
           remap.after.options[remap(intent.option)].action == remap(intent.action);
}

/// Caps each at its action's new `cooldown`.
void shorten_cooldowns(std::vector<Cooldown>& cooldowns, const World& world) {
    for (Cooldown& it : cooldowns)
        it.until = std::min(it.until, after(world.now(), world.rules->actions[it.action].cooldown));
}

void migrate_body(World& world, Slot slot, const RuleIdRemap& remap, std::span<const double> old_stats) {
    Body& body = world.scene.bodies[slot];
    const Kind& was = remap.before.kinds[body.kind];
    const KindId kind_id = next_kind(world, slot, remap);
    remap_slot(world, slot, remap);
    body.kind = kind_id;
    const Kind& kind = world.kind_at(slot);
    remap.remap_stats(old_stats, &was, &kind, world.scene.stats(slot));
    shorten_cooldowns(world.cooldowns[slot], world);

    MoveState& move_state = world.move_states[slot];
    if (move_state.mode != MoveState::MoveMode::glide &&
        (kind.radius_m != was.radius_m || (kind.speed > 0) != (was.speed > 0)))
        move_state.invalidate_path();

    // An order sets `needs_update` permanently, and may have only just ended.
    const bool needed_update = world.entity_flags[slot].needs_update;
    derive_entity_flags(world, slot);
    world.entity_flags[slot].needs_update |= needed_update;
    world.index_flags(slot);
    ++world.population[body.kind];
    if (world.entity_flags[slot].thinks) world.mind_bytes += mind_bytes_of(kind, remap.after);
    if (kind.lifetime != forever) world.expiries.emplace(world.spawned_at[slot] + kind.lifetime, body.id);
    add_to_indexes(world, slot);
    if (!kind.attached) world.relations.detach(body.id);
}

void migrate_remainders(World& world, Slot slot, const RuleIdRemap& remap, std::span<const double> old_remainders) {
    for (size_t old = 0; old < old_remainders.size(); ++old) {
        const StatId stat = remap(static_cast<StatId>(old));
        if (stat == none<StatId> || !world.kind_at(slot).stats[stat]) continue;
        const double value = world.scene.stats(slot)[raw(stat)];
        if (value + old_remainders[old] == value) world.remainders(slot)[raw(stat)] = old_remainders[old];
    }
}

/// All but the columns, and what is listed as a `custom_remap`.
void remap_tables(World& world, const RuleIdRemap& remap) {
    OpenIntents& intents = world.intents;
    for (auto& [number, intent] : intents.open)
        if (is_gone(intent.option, remap)) intent.owes_result = false;
    remap_fields(world, remap);
    intents.awaited.clear();
    for (const auto& [number, intent] : intents.open) intents.awaited.emplace(intent.actor, intent.action);
}

/// Whether an entity that was of that kind had a stat of the new rules. A null kind had all that there were.
bool had_stat(const Kind* was, StatId stat, const RuleIdRemap& remap) {
    const StatId old = remap.old_stat(stat);
    return old != none<StatId> && (was == nullptr || was->stats[old]);
}

/// Bounds that vary are left until the avatar is back in the world.
void migrate_parked(const Player& player, Player::Parked& parked, const RuleIdRemap& remap, AvatarPreview& preview) {
    const Kind* const was = avatar_kind(player, remap.before);
    const std::vector<double> old_stats = std::exchange(parked.stats, std::vector<double>(remap.after.stats.size()));
    remap.remap_stats(old_stats, was, avatar_kind(player, remap.after), parked.stats);
    const std::vector<double> started = preview.stats_of(player, parked.position, old_stats);
    for (size_t stat = 0; stat < started.size(); ++stat)
        if (!had_stat(was, static_cast<StatId>(stat), remap)) parked.stats[stat] = started[stat];
}

void migrate_players(World& world, const RuleIdRemap& remap) {
    const std::optional<Players>& players = remap.after.players;
    AvatarPreview preview(world, *world.terrain, remap);
    for (auto& [name, player] : world.players) {
        if (player.parked) {
            migrate_parked(player, *player.parked, remap, preview);
            shorten_cooldowns(player.parked->cooldowns, world);
        }
        if (!players) continue;
        const Tick latest = after(world.now(), players->respawn);
        const bool stranded = !remap.before.players && player.online && world.scene.slot_of(player.id) == no_slot;
        if (player.returns_at <= latest && !stranded) continue;
        world.avatar_respawns.erase({player.returns_at, name});
        player.returns_at = latest;
        world.avatar_respawns.emplace(latest, name);
    }
}

Vec2 nearest_floor(const World& world, Slot slot, Vec2 position) {
    const Terrain& terrain = *world.terrain;
    if (terrain.is_walkable(position)) return terrain.ground_at(terrain.point_of(position));
    const Vec2 on_map = terrain.nearest_on_map(position);
    const float radius_m = world.kind_at(slot).radius_m;
    constexpr float near_tiles = 64;
    if (const auto fit = terrain.nearest_fit(on_map, radius_m, near_tiles * terrain.tile_size_m())) return *fit;
    return choose_position({}, radius_m, terrain, world.random.with(world.scene.bodies[slot].id)).value_or(on_map);
}

}  // namespace

KindId next_kind(const World& world, Slot slot, const RuleIdRemap& remap) {
    const Body& body = world.scene.bodies[slot];
    if (!remap.after.players || world.entity_flags[slot].controller != Controller::player) return remap(body.kind);
    return world.players.at(world.player_names.at(body.id)).kind_under(remap.after);
}

void despawn_what_is_gone(World& world, const RuleIdRemap& remap) {
    for (Slot slot = 0; slot < world.entity_flags.size(); ++slot) {
        if (world.scene.bodies[slot].id == invalid_entity) continue;
        const KindId kind = next_kind(world, slot, remap);
        if (kind == none<KindId>) {
            despawn(world, slot, DespawnEvent::Cause::removed);
            continue;
        }
        if (!remap.after.kinds[kind].portable) put_down(world, slot);
        if (can_go_on(world.activities[slot], remap.after.kinds[kind], remap)) continue;
        end_activity(world, slot, Result::interrupted, world.tick_events.action_results);
        world.activities[slot] = {};
    }
}

void migrate(World& world, const RuleIdRemap& remap) {
    const Rulebook& rules = remap.after;
    Scene& scene = world.scene;
    world.rules = &rules;
    world.measure_kinds();
    world.population.rows.assign(rules.kinds.size(), 0);
    world.mind_bytes = 0;
    world.expiries.clear();
    world.periodic_effects.clear();
    world.sets.blockers.clear();
    world.slots_by_kind = {};
    scene.speeds.clear();
    remap_tables(world, remap);
    std::vector<KindId> old_kinds;
    old_kinds.reserve(scene.bodies.size());
    for (const Body& body : scene.bodies) old_kinds.push_back(body.kind);

    const size_t old_count = std::exchange(scene.stat_count, rules.stats.size());
    const std::vector<double> old_stats =
        std::exchange(scene.stat_values, std::vector<double>(scene.bodies.size() * scene.stat_count));
    const std::vector<double> old_remainders =
        std::exchange(world.drift_remainders, std::vector<double>(scene.stat_values.size()));
    for (Slot slot = 0; slot < scene.bodies.size(); ++slot) {
        if (Body& body = scene.bodies[slot]; body.id == invalid_entity) {
            body = {.position = body.position};
            world.activities[slot] = {};
        } else {
            migrate_body(world, slot, remap, std::span(old_stats).subspan(slot * old_count, old_count));
            migrate_remainders(world, slot, remap, std::span(old_remainders).subspan(slot * old_count, old_count));
        }
    }
    migrate_players(world, remap);
    for (Slot slot = 0; slot < scene.bodies.size(); ++slot)
        if (scene.bodies[slot].id != invalid_entity)
            start_new_stats(world, slot, &remap.before.kinds[old_kinds[slot]], remap);
}

void start_new_stats(World& world, Slot slot, const Kind* was, const RuleIdRemap& remap) {
    std::vector<const StatRule*> rules;
    for (const StatRule& rule : world.kind_at(slot).start_rules)
        if (!had_stat(was, rule.stat, remap)) rules.push_back(&rule);
    evaluate_stats(world, slot, std::move(rules));
}

void update_players_names(World& world) {
    for (auto& [name, player] : world.players) {
        update_name(player.kind, world.rules->kinds);
        for (command::NamedValue& stat : player.starting_stats) update_name(stat.name, world.rules->stats);
    }
}

size_t fit_to_terrain(World& world) {
    const Aabb2 map = world.terrain->bounds();
    size_t moved = 0;
    for (Slot slot = 0; slot < world.entity_flags.size(); ++slot) {
        const Body& body = world.scene.bodies[slot];
        if (body.id == invalid_entity) continue;
        // A puppet's own server says where it may stand.
        if (world.entity_flags[slot].controller == Controller::host && map.contains(body.position)) continue;
        world.scene.homes[slot] = nearest_floor(world, slot, world.scene.homes[slot]);
        world.move_states[slot].invalidate_path();
        const Vec2 floor = body.holder == no_slot ? nearest_floor(world, slot, body.position) : body.position;
        if (floor == body.position) continue;
        relocate(world, slot, floor);
        ++moved;
    }
    return moved;
}

}  // namespace hearsay
