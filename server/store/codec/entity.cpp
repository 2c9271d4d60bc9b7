#include "rules/mind_bytes.hpp"
#include "sim/phases/phases.hpp"
#include "store/codec/body.hpp"
#include "store/codec/mind.hpp"
#include "store/codec/world.hpp"
#include "world/entity_indexes.hpp"
#include "world/lifecycle.hpp"

namespace hearsay::store {
namespace {

/// Removed entries shape the grid and decide when it is next sorted, so it is built with them and they are removed
/// again.
void rebuild_still_grid(World& world, const saved::World& from) {
    std::vector<SpatialGrid::Entry> entries;
    for (Slot slot = 0; slot < world.entity_flags.size(); ++slot)
        if (world.entity_flags[slot].in_still_grid) entries.push_back({world.scene.bodies[slot].position, slot});
    const size_t present = entries.size();
    for (const saved::Point& position : from.still_grid_removed()) entries.push_back({read(position), no_slot});
    entries.resize(std::max<size_t>(from.still_grid_size(), entries.size()), {{}, no_slot});
    world.scene.still.rebuild(world.terrain->bounds(), entries);
    for (const auto& [position, slot] : std::span(entries).subspan(present)) world.scene.still.remove(position, slot);
}

void register_entity(World& world, Slot slot) {
    const Body& body = world.scene.bodies[slot];
    world.scene.slots[body.id] = slot;
    ++world.population[body.kind];
    add_to_indexes(world, slot);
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
    rebuild_still_grid(world, from);
    publish_phase(state);
}

}  // namespace hearsay::store
