#pragma once

#include "model/task_search.hpp"
#include "world/world.hpp"

namespace hearsay {

/// Whether the running action is `work`, with or without a task.
inline bool is_working(const World& world, Slot slot) {
    const Activity& activity = world.activities[slot];
    return activity.stage != Activity::Stage::over && world.rules->traits_of(activity.intent.action).runs_task();
}

/// Gives the entity, which holds no task, this one and its spot.
void reserve(World& world, Slot slot, const TaskMatch& match);

/// Frees the spot, and reopens the task from 0.
void release_reservation(World& world, Slot slot);

/// Frees the spot, counts the task as completed, and opens its `then`.
void fulfil_reservation(World& world, Slot slot);

/// Opens an item task for the item, or keeps the one that it has open and up to date. Returns whether it opened one.
bool post_item_task(World& world, EntityId item, const ItemTask& update);

/// Closes the unreserved item tasks that no agent finds needed any more.
void close_lapsed_item_tasks(World& world);

}  // namespace hearsay
