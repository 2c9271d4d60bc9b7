#pragma once

#include "hearsay/save/v1/snapshot.pb.h"
#include "sim/sim_state.hpp"
#include "store/codec/context.hpp"

namespace hearsay::store {

// World state that belongs to no single entity. Reading leaves every slot free, for `read_entity`.
void write_world(const Encoder& encoder, const SimState& state, saved::World& out);
void read_world(const Decoder& decoder, const saved::World& from, SimState& state);

void write_tasks(const Encoder& encoder, const TaskBoard& board, saved::TaskBoard& out);
void read_tasks(const Decoder& decoder, const saved::TaskBoard& from, World& world);

// Path requests, the searches in progress, and the review of paths after a wall has changed.
void write_paths(const SimState& state, saved::World& out);
void read_paths(const saved::World& from, SimState& state);

// Relations, blocked tiles, walkers at doors, and external actions.
void write_game_state(const Encoder& encoder, const World& world, saved::World& out);
void read_game_state(const Decoder& decoder, const saved::World& from, SimState& state);

/// `mind` is null for an entity that is not an agent.
void write_entity(const Encoder& encoder, const World& world, Slot slot, const Mind* mind, Tick think_at,
                  saved::Entity& out);

/// Writes only to the entity's own slot, so entities can be read in parallel.
void read_entity(const Decoder& decoder, const saved::Entity& from, SimState& state);

/// Call after all entities are read. Rebuilds the counts, indexes and grids, which are not saved.
void rebuild_derived_state(const saved::World& from, SimState& state);

inline Slot read_slot(uint32_t slot, const World& world) {
    if (slot >= world.entity_flags.size()) throw CorruptionError("it refers to a slot that it does not have");
    return slot;
}

template <class Message>
Slot read_holder(const Message& from, const World& world) {
    return from.has_holder_slot() ? read_slot(from.holder_slot(), world) : no_slot;
}

}  // namespace hearsay::store
