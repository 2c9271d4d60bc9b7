#include "actions/action_numbers.hpp"

#include <algorithm>

#include "actions/activity.hpp"
#include "actions/drift.hpp"

namespace hearsay {

float own_metres(const World& world, const MindReader& minds, Slot slot, const Expression& rule,
                 ProblemReports& problem_reports) {
    constexpr double longest_m = 1e6;
    return static_cast<float>(std::clamp(own_number(world, minds, slot, rule, problem_reports), 0.0, longest_m));
}

ActionNumbers work_out_numbers(const World& world, const MindReader& minds, Slot slot, ActionId action,
                               ProblemReports& problem_reports) {
    const Action& written = world.rules->actions[action];
    if (!written.varies) return ActionNumbers::of(written);
    const auto metres = [&](const Expression& rule, float constant) {
        return rule.empty() ? constant : own_metres(world, minds, slot, rule, problem_reports);
    };
    const auto time = [&](const Expression& rule, Ticks constant) {
        return rule.empty() ? constant
                            : world.rules->whole_ticks(own_number(world, minds, slot, rule, problem_reports));
    };
    return {metres(written.range_rule, written.range_m), metres(written.noise_rule, written.noise_m),
            time(written.duration_rule, written.duration), time(written.cooldown_rule, written.cooldown)};
}

void fix_numbers(World& world, const MindReader& minds, Slot slot, const Intent& intent,
                 ProblemReports& problem_reports) {
    if (world.rules->actions[intent.action].varies && !goes_on_with(world.activities[slot], intent))
        world.varying_numbers[slot] = work_out_numbers(world, minds, slot, intent.action, problem_reports);
}

}  // namespace hearsay
