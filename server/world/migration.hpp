#pragma once

#include <vector>

#include "core/parallel_for.hpp"
#include "model/rule_id_remap.hpp"
#include "world/world.hpp"

namespace hearsay {

/// Storage for a world's stats, for a reload that changes their layout. It is slow to allocate, so it can be made
/// beside a tick. Afterwards it holds the old storage.
struct StatBuffers {
    StatBuffers(const RuleIdRemap& remap, size_t slots);

    std::vector<double> values, remainders;
};

/// A living entity's kind under the new rules, or `none` if it is to despawn. An avatar takes the kind that it joined
/// with, or else the one that `players` names.
KindId next_kind(const World& world, Slot slot, const RuleIdRemap& remap);

/// Living entities that a reload treats alike.
struct Cohort {
    KindId was{}, next{};  ///< As `next_kind` gives it.
    uint32_t count = 0;
    Slot driven = no_slot;  ///< An avatar or a puppet, which is a cohort by itself.
};

std::vector<Cohort> cohorts_of(const World& world, const RuleIdRemap& remap);

/// Hot reload, first step: despawns the entities, and stops the actions and carrying, that the new rules lack.
void despawn_what_is_gone(World& world, const RuleIdRemap& remap, const ParallelFor& parallel_for);

/// Second step: migrates the world to the new rules, except its spawn entries. The grids are not updated.
/// Returns each slot's old kind, or `none` for a free one.
std::vector<KindId> migrate(World& world, const RuleIdRemap& remap, StatBuffers& spare,
                            const ParallelFor& parallel_for);

/// Part of `migrate`: evaluates the starting expression of each stat that the old kind, `was`, did not have.
void start_new_stats(World& world, Slot slot, const Kind* was, const RuleIdRemap& remap);

/// Renames the kind and the stats that each player first joined with. The old rules cannot find their kind afterwards.
void update_players_names(World& world);

/// After a change of map: what is now in a wall goes to the nearest floor, and every move is planned again.
/// Returns how many were moved.
size_t fit_to_terrain(World& world, const ParallelFor& parallel_for);

}  // namespace hearsay
