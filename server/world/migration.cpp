#include "world/migration.hpp"

#include <algorithm>

#include "rules/mind_bytes.hpp"
#include "world/avatar_preview.hpp"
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

/// None runs for longer than its action's new `cooldown`.
void migrate(std::vector<Cooldown>& cooldowns, const RuleIdRemap& remap, Tick now) {
    std::erase_if(cooldowns, [&](const Cooldown& it) { return is_gone(it.action, remap); });
    for (Cooldown& it : cooldowns) {
        it.action = remap(it.action);
        it.until = std::min(it.until, after(now, remap.after.actions[it.action].cooldown));
    }
}

void migrate_body(World& world, Slot slot, const RuleIdRemap& remap, std::span<const double> old_stats) {
    Body& body = world.scene.bodies[slot];
    const Kind& was = remap.before.kinds[body.kind];
    body.kind = next_kind(world, slot, remap);
    body.action = remap.action_or_idle(body.action);
    body.task = remap(body.task);
    const Kind& kind = world.kind_at(slot);
    remap.remap_stats(old_stats, &was, &kind, world.scene.stats(slot));
    migrate(world.cooldowns[slot], remap, world.now());

    Intent& intent = world.activities[slot].intent;
    intent.action = remap(intent.action);
    intent.option = remap(intent.option);
    intent.target_kind = remap(intent.target_kind);
    MoveState& move_state = world.move_states[slot];
    if (move_state.mode != MoveState::MoveMode::glide &&
        (kind.radius_m != was.radius_m || (kind.speed > 0) != (was.speed > 0)))
        move_state.invalidate_path();

    // An order leaves a body restless for good, and may have only just ended.
    const bool was_restless = world.entity_flags[slot].needs_update;
    derive_entity_flags(world, slot);
    world.entity_flags[slot].needs_update |= was_restless;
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

void migrate_intents(World& world, const RuleIdRemap& remap) {
    world.intents.awaited.clear();
    for (auto [number, intent] : std::exchange(world.intents.open, {})) {
        if (is_gone(intent.action, remap)) continue;
        if (is_gone(intent.option, remap)) intent.owes_result = false;
        intent.action = remap(intent.action);
        intent.option = remap(intent.option);
        intent.target.kind = remap(intent.target.kind);
        world.intents.add(number, intent);
    }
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
            migrate(player.parked->cooldowns, remap, world.now());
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

/// Renames those fields of each item, and drops an item that names what is gone.
template <class Item, class Fields>
void migrate_list(std::vector<Item>& list, const RuleIdRemap& remap, Fields fields) {
    std::erase_if(list, [&](Item& item) {
        return std::apply([&](auto&... ids) { return (is_gone(ids, remap) || ...); }, fields(item));
    });
    for (Item& item : list) std::apply([&](auto&... ids) { ((ids = remap(ids)), ...); }, fields(item));
}

/// What commands since the last tick have left for the next.
void migrate_pending(World& world, const RuleIdRemap& remap) {
    migrate_list(world.scene.events, remap,
                 [](Event& it) { return std::tie(it.action, it.actor_kind, it.target_kind); });
    migrate_list(world.scene.despawns, remap, [](DespawnEvent& it) { return std::tie(it.kind); });
    migrate_list(world.tick_events.action_results, remap,
                 [](ActionResult& it) { return std::tie(it.outcome.action, it.option); });
    migrate_list(world.attempts, remap, [](Attempt& it) { return std::tie(it.action, it.option); });
    migrate_list(world.tick_events.memory_edits, remap,
                 [](TickEvents::MemoryEdit& it) { return std::tie(it.concept_id, it.actor.kind); });
    migrate_list(world.problem_reports, remap, [](ProblemReport& it) { return std::tie(it.kind, it.option); });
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
    world.obstacles.blockers.clear();
    scene.speeds.clear();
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
    migrate_pending(world, remap);
    migrate_intents(world, remap);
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
