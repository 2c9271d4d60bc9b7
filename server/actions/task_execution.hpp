#pragma once

#include "model/knowledge.hpp"
#include "model/mind_reader.hpp"
#include "model/task_search.hpp"
#include "world/world.hpp"

namespace hearsay {

/// The inputs for one entity's task step.
struct TaskStepContext {
    World& world;
    const MindReader& minds;
    const TaskKnowledge& knowledge;
    TaskSearchScratch& scratch;
    Slot slot;
    ViewCone view_cone;
};

/// What a task step reports back to the worker's mind.
struct TaskFeedback {
    EntityId ignored_subject = invalid_entity;  ///< The smart object or item whose task failed.
    EntityId missing = invalid_entity;          ///< Sought at close range, and not found.
    bool lost_race = false;                     ///< Others took the last task first.
    ActionId also_did = none<ActionId>;
};

// These two write only to the given slot, so they may run in parallel.

/// For an intent to `work`: whether the held task satisfies it. A task can pass from one option to another.
bool keeps_task(World& world, Slot slot, const Intent& intent);

/// Brings a worker's progress up to date, and says whether `work` has anything to decide for it on this tick.
bool needs_task_step(World& world, Slot slot);

/// Reserves a task, or advances the held one to its next stage, or releases it.
TaskFeedback work(const TaskStepContext& step_context);

}  // namespace hearsay
