#pragma once

#include "world/world.hpp"

namespace hearsay {

/// Lists the entity among those that have `every` or `blocks`, if its kind does. Both lists follow from the entities,
/// so a reload and a restore make them anew.
void add_to_rosters(World& world, Slot slot);
void take_off_rosters(World& world, Slot slot);

}  // namespace hearsay
