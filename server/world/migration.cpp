#include "world/migration.hpp"

#include <algorithm>

#include "model/remap_fields.hpp"
#include "model/terrain_queries.hpp"
#include "rules/mind_bytes.hpp"
#include "world/avatar_preview.hpp"
#include "world/columns.hpp"
#include "world/entity_indexes.hpp"
#include "world/lifecycle.hpp"
#include "world/spawning.hpp"
#include "world/stat_rules.hpp"

namespace hearsay {
namespace {

/// Calls `visit(slot)` for every slot, in parallel. Returns, in order, those for which it is true.
template <class Visit>
std::vector<Slot> select_slots(const World& world, const ParallelFor& parallel_for, const Visit& visit) {
    constexpr size_t slots_a_part = 4096;
    const size_t slots = world.entity_flags.size();
    std::vector<std::vector<Slot>> parts((slots + slots_a_part - 1) / slots_a_part);
    parallel_for(parts.size(), [&](size_t part) {
        for (size_t slot = part * slots_a_part; slot < std::min((part + 1) * slots_a_part, slots); ++slot)
            if (visit(static_cast<Slot>(slot))) parts[part].push_back(static_cast<Slot>(slot));
    });
    std::vector<Slot> selected;
    for (const std::vector<Slot>& part : parts) selected.insert(selected.end(), part.begin(), part.end());
    return selected;
}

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

bool keeps_stat_layout(const RuleIdRemap& remap) {
    return remap.before.stats.size() == remap.after.stats.size() && remap.keeps_every<StatId>();
}

/// Moves entities' stats to their places under the new rules. Different slots may be moved in parallel.
class StatMigrator {
public:
    /// Gives the world's stats their new layout, and leaves the old values in `spare` until they are moved.
    StatMigrator(World& world, const RuleIdRemap& remap, StatBuffers& spare)
        : world_(world),
          remap_(remap),
          old_(spare),
          old_count_(std::exchange(world.scene.stat_count, remap.after.stats.size())),
          is_in_place_(keeps_stat_layout(remap)) {
        for (const Kind& was : remap.before.kinds) {
            const KindId kind = remap(remap.before.kinds.id_of(was));
            moves_.add(kind == none<KindId> ? std::vector<StatMove>{} : remap.stat_moves(was, remap.after.kinds[kind]));
            const auto is_kept = [](const StatMove& move) { return move.from != none<StatId>; };
            loses_stats_.push_back(std::ranges::count_if(moves_.rows.back(), is_kept) <
                                   std::ranges::count_if(was.stats, [](const auto& start) { return !!start; }));
        }
        if (is_in_place_) return;
        std::swap(world.scene.stat_values, spare.values);
        std::swap(world.drift_remainders, spare.remainders);
        world.scene.stat_values.resize(world.scene.bodies.size() * world.scene.stat_count);
        world.drift_remainders.resize(world.scene.stat_values.size());
    }

    /// The body has its new kind already.
    void move(Slot slot, KindId old_kind) const {
        const Kind& was = remap_.before.kinds[old_kind];
        const Kind& kind = world_.kind_at(slot);
        const bool is_same_kind = remap_(old_kind) == world_.scene.bodies[slot].kind;
        is_same_kind ? move(slot, moves_[old_kind]) : move(slot, remap_.stat_moves(was, kind));
        if (!is_in_place_ || (is_same_kind && !loses_stats_[raw(old_kind)])) return;
        for (size_t stat = 0; stat < old_count_; ++stat)
            if (!kind.stats.rows[stat]) world_.scene.stats(slot)[stat] = world_.remainders(slot)[stat] = 0;
    }

private:
    void move(Slot slot, std::span<const StatMove> moves) const {
        const std::span<double> values = world_.scene.stats(slot);
        const std::span<double> remainders = world_.remainders(slot);
        const double* const old_values = is_in_place_ ? values.data() : old_.values.data() + slot * old_count_;
        const double* const old_remainders =
            is_in_place_ ? remainders.data() : old_.remainders.data() + slot * old_count_;
        for (const auto [from, to, low, high] : moves) {
            const bool had = from != none<StatId>;
            const double value = values[raw(to)] = had ? std::clamp(old_values[raw(from)], low, high) : low;
            const double remainder = had ? old_remainders[raw(from)] : 0;
            remainders[raw(to)] = value + remainder == value ? remainder : 0;
        }
    }

    World& world_;
    const RuleIdRemap& remap_;
    const StatBuffers& old_;
    size_t old_count_;
    bool is_in_place_;
    Table<KindId, std::vector<StatMove>> moves_;  ///< By old kind, as is the next.
    std::vector<bool> loses_stats_;
};

/// Writes only to its own slot, and to that slot's block of World::sets.
void migrate_body(World& world, Slot slot, const RuleIdRemap& remap) {
    Body& body = world.scene.bodies[slot];
    const Kind& was = remap.before.kinds[body.kind];
    const KindId kind_id = next_kind(world, slot, remap);
    if (!remap.keeps_ids) remap_slot(world, slot, remap);
    body.kind = kind_id;
    const Kind& kind = world.kind_at(slot);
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
}

/// Enters a migrated entity in the world's counts and indexes.
void register_body(World& world, Slot slot, const Kind& was) {
    const Body& body = world.scene.bodies[slot];
    const Kind& kind = world.kind_at(slot);
    ++world.population[body.kind];
    if (world.entity_flags[slot].thinks) world.mind_bytes += mind_bytes_of(kind, *world.rules);
    add_to_kind_indexes(world, slot);
    if (was.attached && !kind.attached) world.relations.detach(body.id);
}

/// All but the columns, and what is listed as a `custom_remap`.
void remap_tables(World& world, const RuleIdRemap& remap) {
    OpenIntents& intents = world.intents;
    for (auto& [number, intent] : intents.open)
        if (is_gone(intent.option, remap)) intent.owes_result = false;
    // These may be long, and a reload keeps the clock.
    auto expiries = std::exchange(world.expiries, {});
    auto periodic_effects = std::exchange(world.periodic_effects, {});
    remap_fields(world, remap);
    world.expiries = std::move(expiries);
    world.periodic_effects = std::move(periodic_effects);
    world.deferred_spawns.recount();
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
    AvatarPreview preview(world, remap);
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

Position nearest_floor(const World& world, EntityRef who, Position position) {
    const Terrain& terrain = terrain_for(*world.terrain, world.rules->kinds[who.kind]);
    if (terrain.is_walkable(position)) return terrain.ground_at(position.point());
    const Position on_map = terrain.nearest_on_map(position);
    const float radius_m = world.rules->kinds[who.kind].radius_m;
    constexpr float near_tiles = 64;
    if (const auto fit = terrain.nearest_fit(on_map, radius_m, near_tiles * terrain.tile_size_m())) return *fit;
    return choose_position({}, radius_m, terrain, world.random.with(who.id)).value_or(on_map);
}

}  // namespace

KindId next_kind(const World& world, Slot slot, const RuleIdRemap& remap) {
    const Body& body = world.scene.bodies[slot];
    if (!remap.after.players || world.entity_flags[slot].controller != Controller::player) return remap(body.kind);
    return world.players.at(world.player_names.at(body.id)).kind_under(remap.after);
}

std::vector<Cohort> cohorts_of(const World& world, const RuleIdRemap& remap) {
    std::vector<Cohort> cohorts;
    Table<KindId, uint32_t> others = world.population;
    for (Slot slot = 0; slot < world.entity_flags.size(); ++slot) {
        if (world.entity_flags[slot].controller == Controller::itself) continue;
        cohorts.push_back({world.scene.bodies[slot].kind, next_kind(world, slot, remap), 1, slot});
        --others[cohorts.back().was];
    }
    for (const uint32_t& count : others)
        if (count > 0) cohorts.push_back({others.id_of(count), remap(others.id_of(count)), count});
    return cohorts;
}

StatBuffers::StatBuffers(const RuleIdRemap& remap, size_t slots) {
    if (keeps_stat_layout(remap)) return;
    for (std::vector<double>* buffer : {&values, &remainders}) {
        buffer->reserve(slot_capacity_for(slots) * remap.after.stats.size());
        buffer->resize(slots * remap.after.stats.size());
    }
}

void despawn_what_is_gone(World& world, const RuleIdRemap& remap, const ParallelFor& parallel_for) {
    const auto is_affected = [&](Slot slot) {
        const Body& body = world.scene.bodies[slot];
        if (body.id == invalid_entity) return false;
        const KindId kind = next_kind(world, slot, remap);
        return kind == none<KindId> || body.holder != no_slot ||
               !can_go_on(world.activities[slot], remap.after.kinds[kind], remap);
    };
    for (const Slot slot : select_slots(world, parallel_for, is_affected)) {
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

std::vector<KindId> migrate(World& world, const RuleIdRemap& remap, StatBuffers& spare,
                            const ParallelFor& parallel_for) {
    const Rulebook& rules = remap.after;
    Scene& scene = world.scene;
    const auto changes = [&, cohorts = cohorts_of(world, remap)](Ticks Kind::* time) {
        return std::ranges::any_of(cohorts, [&](const Cohort& cohort) {
            return remap.before.kinds[cohort.was].*time != rules.kinds[cohort.next].*time;
        });
    };
    world.rules = &rules;
    world.measure_kinds();
    world.population.rows.assign(rules.kinds.size(), 0);
    world.mind_bytes = 0;
    world.sets.blockers.clear();
    world.slots_by_kind = {};
    scene.speeds.clear();
    remap_tables(world, remap);

    std::vector<KindId> old_kinds(scene.bodies.size(), none<KindId>);
    const StatMigrator stats(world, remap, spare);
    const std::vector<Slot> with_stat_rules = select_slots(world, parallel_for, [&](Slot slot) {
        Body& body = scene.bodies[slot];
        if (body.id == invalid_entity) {
            body = {.position = body.position};
            world.activities[slot] = {};
            scene.disguises[slot] = {};
            return false;
        }
        old_kinds[slot] = body.kind;
        migrate_body(world, slot, remap);
        if (slot < world.avoided.size() && world.kind_at(slot).avoids.empty()) world.avoided[slot].clear();
        stats.move(slot, old_kinds[slot]);
        return !world.kind_at(slot).start_rules.empty() || !world.kind_at(slot).bounded.empty();
    });
    for (Slot slot = 0; slot < old_kinds.size(); ++slot)
        if (old_kinds[slot] != none<KindId>) register_body(world, slot, remap.before.kinds[old_kinds[slot]]);
    if (changes(&Kind::lifetime)) rebuild_expiries(world);
    if (changes(&Kind::every)) rebuild_periodic_effects(world);
    migrate_players(world, remap);
    for (const Slot slot : with_stat_rules) start_new_stats(world, slot, &remap.before.kinds[old_kinds[slot]], remap);
    return old_kinds;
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

size_t fit_to_terrain(World& world, const ParallelFor& parallel_for) {
    for (const auto& [id, crossing] : std::exchange(world.scene.crossings, {}))
        relocate(world, world.scene.slot_of(id), crossing.to);
    const Aabb2 map = world.terrain->bounds();
    std::vector<Position> floors(world.entity_flags.size());
    const std::vector<Slot> misplaced = select_slots(world, parallel_for, [&](Slot slot) {
        const Body& body = world.scene.bodies[slot];
        if (body.id == invalid_entity) return false;
        // A puppet's own server says where it may stand.
        if (world.entity_flags[slot].controller == Controller::host && map.contains(body.position.flat())) return false;
        world.scene.homes[slot] = nearest_floor(world, world.ref_at(slot), world.scene.homes[slot]);
        world.move_states[slot].invalidate_path();
        floors[slot] = body.holder == no_slot ? nearest_floor(world, world.ref_at(slot), body.position) : body.position;
        return floors[slot] != body.position;
    });
    for (const Slot slot : misplaced) relocate(world, slot, floors[slot]);
    const DeferredSpawns waiting = std::exchange(world.deferred_spawns, {});
    for (EffectSpawn spawn : waiting.all()) {
        spawn.position = nearest_floor(world, {invalid_entity, spawn.kind}, spawn.position);
        world.deferred_spawns.push(spawn);
    }
    return misplaced.size();
}

}  // namespace hearsay
