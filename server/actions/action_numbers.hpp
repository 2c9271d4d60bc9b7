#pragma once

#include "model/mind_reader.hpp"
#include "world/world.hpp"

namespace hearsay {

/// For an action that the entity starts now. Reads only that entity.
ActionNumbers work_out_numbers(const World& world, const MindReader& minds, Slot slot, ActionId action,
                               ProblemReports& problem_reports);

/// Call it before `adopt_intent`. It keeps the numbers of an action that varies, if the intent starts one.
void fix_numbers(World& world, const MindReader& minds, Slot slot, const Intent& intent,
                 ProblemReports& problem_reports);

/// The value of a rule for a distance, within the limits of a written one.
float own_metres(const World& world, const MindReader& minds, Slot slot, const Expression& rule,
                 ProblemReports& problem_reports);

}  // namespace hearsay
