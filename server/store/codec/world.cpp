#include "store/codec/world.hpp"

#include <algorithm>

#include "sim/phases/phases.hpp"
#include "store/codec/zone_transfer_state.hpp"
#include "world/columns.hpp"
#include "world/lifecycle.hpp"

namespace hearsay::store {
namespace {

template <class Timers>
void write_timers(const Encoder& encoder, const Timers& timers, Messages<saved::Timer>* out) {
    for (const auto& [at, subject] : timers) {
        saved::Timer& row = *out->Add();
        row.set_at(encoder.time(at));
        row.set_subject(static_cast<uint64_t>(subject));
    }
}

template <class Timers>
void read_timers(const Decoder& decoder, const Messages<saved::Timer>& rows, Timers& timers) {
    using Subject = Timers::value_type::second_type;
    for (const saved::Timer& row : rows)
        timers.insert(timers.end(), {decoder.time(row.at()), static_cast<Subject>(row.subject())});
}

void write_waiting_spawns(const World& world, saved::World& out) {
    for (const auto& [entry, count] : world.owed_spawns) {
        saved::OwedSpawns& row = *out.add_owed_spawns();
        row.set_spawn_entry(entry);
        row.set_count(count);
    }
    for (const EffectSpawn& spawn : world.deferred_spawns.all()) {
        saved::DeferredSpawn& row = *out.add_deferred_spawns();
        row.set_kind(Encoder::name(spawn.kind));
        write(spawn.position, row.mutable_position());
        write(spawn.heading, row.mutable_heading());
        row.set_owner(raw(spawn.owner));
        row.set_bearer(raw(spawn.bearer));
    }
}

void read_waiting_spawns(const Decoder& decoder, const saved::World& from, World& world) {
    for (const saved::OwedSpawns& row : from.owed_spawns()) {
        if (row.spawn_entry() >= decoder.rules.spawns.size())
            throw CorruptionError("it has a spawn entry that its rules lack");
        world.owed_spawns[row.spawn_entry()] = row.count();
    }
    for (const saved::DeferredSpawn& row : from.deferred_spawns())
        world.deferred_spawns.push({decoder.needed<KindId>(row.kind()), decoder.position(row.position()),
                                    read(row.heading()), EntityId{row.owner()}, EntityId{row.bearer()}});
}

void write_players(const Encoder& encoder, const World& world, saved::World& out) {
    for (const auto& [name, player] : world.players) {
        saved::Player& row = *out.add_players();
        row.set_name(name);
        row.set_id(raw(player.id));
        row.set_online(player.online);
        row.set_returns_at(encoder.time(player.returns_at));
        row.set_kind(player.kind);
        write_values(player.starting_stats, row.mutable_starting_stats());
        if (!player.parked) continue;
        saved::Player::Parked& parked = *row.mutable_parked();
        write(player.parked->position, parked.mutable_position());
        write(player.parked->heading, parked.mutable_heading());
        write(player.parked->home, parked.mutable_home());
        for (const double stat : player.parked->stats) parked.add_exact_stats(stat);
        parked.set_is_dead(player.parked->is_dead);
        write(encoder, player.parked->cooldowns, parked.mutable_cooldowns());
    }
    for (const auto& [at, name] : world.avatar_respawns) {
        saved::AvatarRespawn& row = *out.add_avatar_respawns();
        row.set_at(encoder.time(at));
        row.set_player(name);
    }
}

void read_players(const Decoder& decoder, const saved::World& from, World& world) {
    for (const saved::Player& row : from.players()) {
        Player& player = world.players[row.name()];
        player.id = EntityId{row.id()};
        player.online = row.online();
        player.returns_at = decoder.time(row.returns_at());
        if (player.id != invalid_entity) world.player_names[player.id] = row.name();
        player.kind = row.kind();
        player.starting_stats = read_values(row.starting_stats());
        if (!row.has_parked()) continue;
        Player::Parked parked;
        parked.position = decoder.position(row.parked().position());
        parked.heading = read(row.parked().heading());
        parked.home = decoder.position(row.parked().home());
        parked.stats.resize(decoder.rules.stats.size());
        decoder.read_stats(row.parked(), parked.stats);
        parked.is_dead = row.parked().is_dead();
        parked.cooldowns = read_saved(decoder, row.parked().cooldowns());
        remap_fields(parked, decoder.remap);
        player.parked = std::move(parked);
    }
    for (const saved::AvatarRespawn& row : from.avatar_respawns())
        world.avatar_respawns.emplace(decoder.time(row.at()), row.player());
}

void write_common_knowledge(const Encoder& encoder, const SimState& state, saved::World& out) {
    for (const auto& [kind, bucket] : state.common.buckets()) {
        for (const CommonKnowledge::Entry& entry : bucket.entries) {
            saved::CommonEntry& row = *out.add_common();
            row.set_id(raw(entry.id));
            row.set_kind(Encoder::name(kind));
            row.set_action(Encoder::name(entry.action));
            write(entry.position, row.mutable_position());
            write(entry.details, row.mutable_details());
            for (const float stat : entry.stats) row.add_stats(stat);
            row.set_announced(encoder.time(entry.announced));
            row.set_removed(entry.removed);
        }
    }
    write_timers(encoder, state.common_removals, out.mutable_common_removals());
}

void read_common_knowledge(const Decoder& decoder, const saved::World& from, SimState& state) {
    std::vector<float> stats;
    for (const saved::CommonEntry& row : from.common()) {
        const auto kind = decoder.needed<KindId>(row.kind());
        decoder.read_visible_stats(row.stats(), 0, kind, stats);
        state.common.announce({.id = EntityId{row.id()},
                               .position = decoder.position(row.position()),
                               .kind = kind,
                               .action = decoder.action_or_idle(row.action()),
                               .stats = stats.data(),
                               .details = read(decoder, row.details())},
                              stats.size(), decoder.time(row.announced()));
        if (row.removed()) state.common.mark_removed(EntityId{row.id()});
    }
    state.common.refresh();
    read_timers(decoder, from.common_removals(), state.common_removals);
}

}  // namespace

void write_world(const Encoder& encoder, const SimState& state, saved::World& out) {
    const World& world = state.world;
    write_names(encoder.rules, *out.mutable_names());
    out.set_tick(world.now());
    out.set_seed(state.seed);
    out.set_path_budget(state.options.path_budget);
    out.set_last_id(world.last_id);
    out.set_slots(static_cast<uint32_t>(world.entity_flags.size()));
    out.set_still_grid_size(world.scene.still.size());
    for (const Vec2 position : world.scene.still.removed()) write(position, out.add_still_grid_removed());
    for (const Vec2 position : world.scene.far.removed()) write(position, out.add_far_grid_removed());
    out.set_still_changes(world.still_changes);
    for (const EntityId id : world.named) out.add_named(raw(id));
    for (const Slot slot : world.followers) out.add_followers(slot);
    write_timers(encoder, world.expiries, out.mutable_expiries());
    write_timers(encoder, world.respawns, out.mutable_respawns());
    write_waiting_spawns(world, out);
    write_players(encoder, world, out);
    write_paths(state, out);
    write(state.transfer_state, out.mutable_transfer_state());
    write_common_knowledge(encoder, state, out);
    write_tasks(encoder, world.tasks, *out.mutable_tasks());
    write_game_state(encoder, world, out);
}

void read_world(const Decoder& decoder, const saved::World& from, SimState& state) {
    World& world = state.world;
    world.scene.tick = from.tick();
    world.tick_closed = from.tick() > 0;
    world.last_id = from.last_id();
    grow_slots(world, from.slots());
    std::ranges::fill(world.spawned_by, no_spawn);
    grow_minds(state);
    world.still_changes = from.still_changes();
    uint32_t number = 0;
    for (const uint64_t id : from.named()) world.set_name(decoder.needed<SpawnNameId>(++number), EntityId{id});
    for (const Slot slot : from.followers()) world.followers.insert(read_slot(slot, world));
    read_timers(decoder, from.expiries(), world.expiries);
    read_timers(decoder, from.respawns(), world.respawns);
    read_waiting_spawns(decoder, from, world);
    read_players(decoder, from, world);
    read_paths(from, state);
    state.transfer_state = read(from.transfer_state());
    read_common_knowledge(decoder, from, state);
    read_tasks(decoder, from.tasks(), world);
    read_game_state(decoder, from, state);
}

}  // namespace hearsay::store
