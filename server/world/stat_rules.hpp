#pragma once

#include <span>

#include "world/world.hpp"

namespace hearsay {

/// Gives stats the values of their expressions, which may read each other in any order, and then bounds them all.
void work_out_stats(World& world, Slot slot, std::vector<const StatRule*> rules);

/// For a newborn that has its constants: those of the kind's expressions that nothing `given` replaces, and its own.
void work_out_starting_stats(World& world, Slot slot, std::span<const StatValue> given, std::span<const StatRule> own);

/// Applies each `min` and `max` that is an expression. Reads and writes only that entity.
void keep_within_bounds(World& world, Slot slot);

}  // namespace hearsay
