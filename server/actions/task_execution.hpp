#pragma once

#include "model/knowledge.hpp"
#include "model/mind_reader.hpp"
#include "model/task_search.hpp"
#include "world/world.hpp"

namespace hearsay {

/// One entity's turn at its task.
struct TaskStepContext {
    World& world;
    const MindReader& minds;
    const TaskKnowledge& knowledge;
    TaskSearchScratch& scratch;
    Slot slot;
    ViewCone view_cone;
};

/// What a turn leaves for the worker's mind to learn.
struct TaskFeedback {
    EntityId ignored_subject = invalid_entity;  ///< The place or item whose task failed.
    EntityId missing = invalid_entity;          ///< Looked for at arm's length, and not there.
    bool lost_race = false;                     ///< Others took the last task first.
    ActionId also_did = none<ActionId>;
};

// These two write only to the one slot, so any number may run at once.

/// For an intent to `work`: whether the task in hand will do for it. A task passes from one option to another.
bool keeps_task(World& world, Slot slot, const Intent& intent);

/// Brings a worker's progress up to date, and says whether `work` has anything to decide for it on this tick.
bool needs_task_step(World& world, Slot slot);

/// Reserves a task, or takes the one held on to its next stage, or gives it back.
TaskFeedback work(const TaskStepContext& step_context);

}  // namespace hearsay
