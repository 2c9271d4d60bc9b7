#include "rules/mind_bytes.hpp"
#include "sim/phases/phases.hpp"
#include "store/codec/body.hpp"
#include "store/codec/mind.hpp"
#include "store/codec/world.hpp"
#include "world/disguises.hpp"
#include "world/entity_indexes.hpp"
#include "world/lifecycle.hpp"

namespace hearsay::store {
namespace {

/// Removed entries shape a grid and decide when it is next sorted, so it is built with them and they are removed again.
void restore_grid(SpatialGrid& grid, const World& world, std::vector<SpatialGrid::Entry> entries,
                  const Messages<saved::Planar>& removed, size_t size) {
    const size_t present = entries.size();
    for (const saved::Planar& position : removed) entries.push_back({read(position), no_slot});
    entries.resize(std::max(size, entries.size()), {{}, no_slot});
    grid.rebuild(world.terrain->bounds(), entries);
    for (const auto& [position, slot] : std::span(entries).subspan(present)) grid.remove(position, slot);
}

void restore_grids(World& world, const saved::World& from) {
    if (from.still_grid_size() > world.entity_flags.size())
        throw CorruptionError("it has a grid with more entries than it has slots");
    std::vector<SpatialGrid::Entry> still, far;
    world.sets.in_still_grid.for_each(
        [&](Slot slot) { still.push_back({world.scene.bodies[slot].position.flat(), slot}); });
    world.sets.in_far_grid.for_each([&](Slot slot) { far.push_back({world.listed_at[slot], slot}); });
    restore_grid(world.scene.still, world, std::move(still), from.still_grid_removed(), from.still_grid_size());
    restore_grid(world.scene.far, world, std::move(far), from.far_grid_removed(), 0);
    world.sets.strayed = world.sets.in_far_grid;
}

void write_detail(const Encoder& encoder, const World& world, Slot slot, saved::Entity& out) {
    const FarState& far_state = world.scene.far_states[slot];
    out.set_every_delay(world.every_delays[slot]);
    if (far_state.near_until != 0) out.set_near_until(encoder.time(far_state.near_until));
    if (!world.entity_flags[slot].is_far) return;
    saved::Far& far = *out.mutable_far();
    far.set_moved_to(encoder.time(far_state.moved_to));
    far.set_drifted_to(encoder.time(far_state.drifted_to));
    far.set_wake_at(encoder.time(far_state.wake_at));
    far.set_climb(far_state.climb);
    if (world.entity_flags[slot].in_far_grid) write(world.listed_at[slot], far.mutable_listed_at());
}

void read_detail(const Decoder& decoder, const saved::Entity& from, World& world, Slot slot) {
    FarState& far_state = world.scene.far_states[slot];
    far_state = {.near_until = from.has_near_until() ? decoder.time(from.near_until()) : 0};
    world.every_delays[slot] = from.every_delay();
    if (!from.has_far()) return;
    const saved::Far& far = from.far();
    far_state.moved_to = decoder.time(far.moved_to());
    far_state.drifted_to = decoder.time(far.drifted_to());
    far_state.wake_at = decoder.time(far.wake_at());
    far_state.climb = far.climb();
    world.listed_at[slot] = read(far.listed_at());
    EntityFlags& entity_flags = world.entity_flags[slot];
    entity_flags.is_far = true;
    entity_flags.in_far_grid = far.has_listed_at();
    entity_flags.in_moving_grid = entity_flags.in_moving_grid && !entity_flags.in_far_grid;
}

void register_entity(World& world, Slot slot) {
    const Body& body = world.scene.bodies[slot];
    world.scene.slots.set(body.id, slot);
    ++world.population[body.kind];
    add_to_indexes(world, slot);
    wear_alias(world, slot, world.scene.disguises[slot].alias);
    if (world.entity_flags[slot].thinks) world.mind_bytes += mind_bytes_of(world.kind_at(slot), *world.rules);
    if (body.holder == no_slot) return;
    world.scene.bodies[body.holder].holds = slot;
    world.carried.insert(slot);
}

}  // namespace

void write_entity(const Encoder& encoder, const World& world, Slot slot, const Mind* mind, Tick think_at,
                  saved::Entity& out) {
    const Body& body = world.scene.bodies[slot];
    out.set_slot(slot);
    write_body(encoder, world, slot, *out.mutable_body());
    if (mind != nullptr) {
        write_mind(encoder, *mind, *out.mutable_mind());
        out.set_think_at(encoder.time(think_at));
    }
    if (body.holder != no_slot) out.set_holder_slot(body.holder);
    if (const uint32_t entry = world.spawned_by[slot]; entry != no_spawn) {
        out.set_spawn_entry(entry & ~surplus_spawn);
        out.set_is_surplus((entry & surplus_spawn) != 0);
    }
    out.set_needs_update(world.entity_flags[slot].needs_update);
    out.set_in_still_grid(world.entity_flags[slot].in_still_grid);
    out.set_task(Encoder::name(body.task));
    out.set_progress(body.progress);
    write_detail(encoder, world, slot, out);
}

void read_entity(const Decoder& decoder, const saved::Entity& from, SimState& state) {
    World& world = state.world;
    const Slot slot = read_slot(from.slot(), world);
    Body& body = world.scene.bodies[slot];
    EntityFlags& entity_flags = world.entity_flags[slot];
    read_body(decoder, from.body(), world, slot);
    if (body.kind == none<KindId>) throw CorruptionError("it needs a name that its rules do not have");
    body.holder = read_holder(from, world);
    derive_entity_flags(world, slot);
    if (entity_flags.thinks) {
        state.minds[slot] = read_mind(decoder, from.mind(), body.kind, state.mind_pool.get());
        state.think_at[slot] = decoder.time(from.think_at());
        state.view_cones[slot] = state.minds[slot]->sight_params.view_cone;
    }
    world.spawned_by[slot] = no_spawn;
    if (from.has_spawn_entry()) {
        if (from.spawn_entry() >= decoder.rules.spawns.size())
            throw CorruptionError("it has a spawn entry that its rules lack");
        world.spawned_by[slot] = from.spawn_entry() | (from.is_surplus() ? surplus_spawn : 0);
    }
    entity_flags.needs_update = from.needs_update();
    entity_flags.in_still_grid = from.in_still_grid();
    entity_flags.in_moving_grid = !from.in_still_grid();
    read_detail(decoder, from, world, slot);
    world.index_flags(slot);
    body.task = decoder.name<TaskId>(from.task());
    body.progress = from.progress();
}

void rebuild_derived_state(const saved::World& from, SimState& state) {
    World& world = state.world;
    // Slots in ascending order already form a heap.
    for (Slot slot = 0; slot < world.entity_flags.size(); ++slot)
        world.scene.bodies[slot].id == invalid_entity ? world.free_slots.push_back(slot) : register_entity(world, slot);
    for (const auto& [id, bearer] : world.relations.bearers)
        if (world.scene.slot_of(id) == no_slot || world.scene.slot_of(bearer) == no_slot)
            throw CorruptionError("it attaches an entity that it does not have");
    for (const auto& [id, crossing] : world.scene.crossings)
        if (world.scene.slot_of(id) == no_slot) throw CorruptionError("it has an entity on a link that it lacks");
    restore_grids(world, from);
    publish_phase(state);
}

}  // namespace hearsay::store
