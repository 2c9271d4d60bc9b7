#pragma once

#include "model/rule_id_remap.hpp"
#include "world/world.hpp"

namespace hearsay {

/// A living entity's kind under the new rules, or `none` if it is to despawn. An avatar takes the kind that it joined
/// with, or else the one that `players` names.
KindId next_kind(const World& world, Slot slot, const RuleIdRemap& remap);

/// Still under the old rules: despawns the entities, and stops the actions and carrying, that the new ones lack.
void despawn_what_is_gone(World& world, const RuleIdRemap& remap);

/// Then puts the world under the new rules, all but its spawn entries. The grids are left as they were.
void migrate(World& world, const RuleIdRemap& remap);

/// Part of that: gives each stat that the entity did not have as a `was` the value of its starting expression.
void start_new_stats(World& world, Slot slot, const Kind* was, const RuleIdRemap& remap);

/// Renames the kind and the stats that each player first joined with. The old rules cannot find their kind afterwards.
void update_players_names(World& world);

/// After a change of map: what is now in a wall goes to the nearest floor, and every move is planned again.
/// Returns how many were moved.
size_t fit_to_terrain(World& world);

}  // namespace hearsay
