#pragma once

#include "model/rule_id_remap.hpp"
#include "world/world.hpp"

namespace hearsay {

/// A living entity's kind under the new rules, or `none` if it is to despawn. An avatar takes the kind that it joined
/// with, or else the one that `players` names.
KindId next_kind(const World& world, Slot slot, const RuleIdRemap& remap);

/// Hot reload, first step: despawns the entities, and stops the actions and carrying, that the new rules lack.
void despawn_what_is_gone(World& world, const RuleIdRemap& remap);

/// Second step: migrates the world to the new rules, except its spawn entries. The grids are not updated.
void migrate(World& world, const RuleIdRemap& remap);

/// Part of `migrate`: evaluates the starting expression of each stat that the old kind, `was`, did not have.
void start_new_stats(World& world, Slot slot, const Kind* was, const RuleIdRemap& remap);

/// Renames the kind and the stats that each player first joined with. The old rules cannot find their kind afterwards.
void update_players_names(World& world);

/// After a change of map: what is now in a wall goes to the nearest floor, and every move is planned again.
/// Returns how many were moved.
size_t fit_to_terrain(World& world);

}  // namespace hearsay
