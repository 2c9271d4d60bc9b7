#pragma once

#include "world/world.hpp"

namespace hearsay {

/// An attempt, with the Intent::seed that its action started with.
struct DueAttempt {
    Attempt attempt;
    uint32_t seed = 0;
};

/// The results of one thread's actions on this tick.
struct WorkerResults {
    std::vector<DueAttempt> attempts;
    std::vector<ActionResult> action_results;
    ProblemReports problem_reports;
};

// These write only to the given slot, so they may run in parallel.

/// Starts the intent's action, or if it is already running, updates it from the current beliefs. `think_rate` is how
/// often the agent is thinking now, or 0 for its kind's own rate.
void adopt_intent(World& world, Slot slot, const Intent& intent, float think_rate = 0);

/// After the body has moved: starts the duration once in range, and aborts the action or sends it to be resolved.
void advance_activity(World& world, Slot slot, WorkerResults& results);

/// Whether the intent is of the action that is running, and does not start it again.
inline bool goes_on_with(const Activity& activity, const Intent& intent) {
    return activity.stage != Activity::Stage::over && !intent.is_new && activity.intent.action == intent.action;
}

/// The fast path of `advance_activity`, for a body that has taken a full step and is still travelling. Most are.
[[gnu::always_inline]] inline bool advance_activity_fast(const Activity& activity, const MoveState& move_state,
                                                         const Kind& kind, Body& body) {
    if (activity.stage != Activity::Stage::approach || move_state.mode > MoveState::MoveMode::away ||
        move_state.mode == MoveState::MoveMode::stay || kind.speed * stuck_s < min_progress_m ||
        both(length_squared(body.position - move_state.goal) <= square(move_state.reach_m),
             move_state.mode == MoveState::MoveMode::position))
        return false;
    body.action = activity.intent.action;
    body.target = activity.intent.target;
    return true;
}

}  // namespace hearsay
