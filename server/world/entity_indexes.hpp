#pragma once

#include "world/world.hpp"

namespace hearsay {

/// Lists the entity among those that have `every` or `blocks`, if its kind does. Both lists follow from the entities,
/// so a reload and a restore make them anew.
void add_to_indexes(World& world, Slot slot);
void remove_from_indexes(World& world, Slot slot);

}  // namespace hearsay
