// Operations on all of a world's per-entity columns (structure of arrays), driven by the field lists.
#pragma once

#include "core/math/hasher.hpp"
#include "model/state_remap.hpp"
#include "world/world.hpp"

namespace hearsay {

/// Gives every column that many slots.
void grow_slots(World& world, size_t count);

/// How many slots a world of that size keeps room for.
size_t slot_capacity_for(size_t count);

/// Sets the slot to the default in every column.
void reset_slot(World& world, Slot slot);

void hash_slot(const World& world, Slot slot, Hasher& hasher);
void remap_slot(World& world, Slot slot, const StateRemap& remap);

/// Copies what an entity takes to another zone. Both worlds have the same rules.
void copy_carried_columns(const World& from, Slot from_slot, World& to, Slot to_slot);

}  // namespace hearsay
