#pragma once

#include "world/world.hpp"

namespace hearsay {

/// Indexes the entity by kind, and among those that have `every` or `blocks`, as the rules need. These indexes are
/// derived, so a reload and a restore rebuild them.
void add_to_indexes(World& world, Slot slot);
void remove_from_indexes(World& world, Slot slot);

}  // namespace hearsay
