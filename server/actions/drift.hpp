#pragma once

#include "model/mind_reader.hpp"
#include "world/world.hpp"

namespace hearsay {

/// The value of one of the entity's own rules. For NaN, reports a problem and returns 0.
double own_number(const World& world, const MindReader& minds, Slot slot, const Expression& rule,
                  ProblemReports& problem_reports);

/// Applies that many ticks of each drift that is an expression, and then the bounds. Writes only to that slot.
void drift_by_rules(World& world, const MindReader& minds, Slot slot, Tick ticks, ProblemReports& problem_reports);

/// What a stat's stored value becomes after that many ticks, at its present rate and within its present bounds.
double stat_after(const World& world, const MindReader& minds, Slot slot, StatId stat, Tick ticks);

/// A stat's present value, also for a far entity that sleeps.
inline double present_stat(const World& world, const MindReader& minds, Slot slot, StatId stat) {
    const Tick lag = world.scene.drift_lag(slot);
    return lag == 0 ? world.scene.stats(slot)[raw(stat)] : stat_after(world, minds, slot, stat, lag);
}

/// Stores a far entity's present stats. Writes only to that slot.
void catch_up_stats(World& world, const MindReader& minds, Slot slot, ProblemReports& problem_reports);

/// Call it before changing a stat. A far entity catches up, and wakes if the change may shorten its sleep.
void prepare_to_write_stats(World& world, const MindReader& minds, Slot slot);

}  // namespace hearsay
