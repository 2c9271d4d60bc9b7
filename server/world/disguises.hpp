#pragma once

#include "world/world.hpp"

namespace hearsay {

/// Puts an alias on, in place of any other. One with no id takes the disguise off.
void wear_alias(World& world, Slot slot, EntityRef alias);

/// Where the entity is, or where it was if it despawned on this tick. `no_slot` otherwise.
Slot slot_on_this_tick(const World& world, EntityId id);

/// The one that the entity wears, or wore if it despawned on this tick.
EntityRef alias_of(const World& world, EntityId id);

/// Its owner, as all but the two know it: by the alias that the owner wore when the entity spawned, if it wore one.
EntityRef apparent_owner(const World& world, Slot slot);

}  // namespace hearsay
