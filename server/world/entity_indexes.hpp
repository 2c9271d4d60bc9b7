#pragma once

#include "world/world.hpp"

namespace hearsay {

/// Indexes the entity by kind, and among those that have `every` or `blocks`, as the rules need. These indexes are
/// derived, so a reload and a restore rebuild them.
void add_to_indexes(World& world, Slot slot);
void remove_from_indexes(World& world, Slot slot);

/// The part of `add_to_indexes` that sets no timer.
void add_to_kind_indexes(World& world, Slot slot);

// Each sets that timer anew for every entity.
void rebuild_periodic_effects(World& world);
void rebuild_expiries(World& world);

}  // namespace hearsay
