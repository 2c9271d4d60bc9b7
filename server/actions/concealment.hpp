// `hidden_when`. It reads no mind and writes nothing, so any thread may ask.
#pragma once

#include "model/mind_reader.hpp"
#include "world/world.hpp"

namespace hearsay {

/// What is held by a hidden entity, or attached to one, is hidden too. The entity may have despawned on this tick.
/// From an observer that is `no_slot`, such as a dead avatar, all is hidden whose condition reads `other`.
bool is_hidden(const World& world, Slot slot, Slot observer);

/// The entity that an observer finds under an id. `no_slot` if it is gone or hidden, or has another identity to it now.
Slot slot_as_perceived(const World& world, const MindReader& minds, Slot observer, EntityId id);

/// The target of an order, which goes by the truth. Only an avatar loses one that is hidden from it.
Slot slot_of_ordered_target(const World& world, Slot actor, EntityId id);

}  // namespace hearsay
