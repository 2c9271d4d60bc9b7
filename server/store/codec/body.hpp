#pragma once

#include "store/codec/context.hpp"
#include "world/world.hpp"

namespace hearsay::store {

/// Serializes an entity's world-independent state. Its links to this world, such as its holder, are in `saved::Entity`.
void write_body(const Encoder& encoder, const World& world, Slot slot, saved::Body& out);

/// Overwrites the slot in every column, and updates no count or index. The kind is `none` if the rules lack it.
void read_body(const Decoder& decoder, const saved::Body& from, World& world, Slot slot);

void write(const ActionNumbers& numbers, saved::ActionNumbers* out);
ActionNumbers read(const saved::ActionNumbers& from);

}  // namespace hearsay::store
