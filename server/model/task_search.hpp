#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/math/random.hpp"
#include "model/knowledge.hpp"
#include "model/task_board.hpp"
#include "rules/task_types/task_type.hpp"

namespace hearsay {

/// The quadtree branches that a random pick draws from, and the task of each.
struct TaskSearchScratch {
    std::vector<TaskQuadtree::Branch> branches;
    std::vector<TaskId> tasks;
};

/// Who is looking for a task, and which tasks they accept.
struct TaskQuery {
    const Rulebook& rules;
    const Terrain& terrain;
    const SelfState& self;
    const TaskKnowledge& knowledge;
    TaskSearchScratch& scratch;
    RandomKey random;
    bool nearest = false;
    float within_m = infinity;
    EntityId only = invalid_entity;  ///< If set, the only smart object or item to consider.
};

struct TaskMatch {
    TaskId task{};
    EntityId subject = invalid_entity;
    uint32_t spot = 0;
};

/// An open task, with a free spot, that suits the agent and is reachable.
std::optional<TaskMatch> find_task(const TaskBoard& board, const TaskQuery& task_query);

/// Why `find_task` finds nothing, as a clause.
std::string why_no_task(const TaskBoard& board, const TaskQuery& task_query);

ItemView view_of(const BelievedEntity& item, const SelfState& self, DistanceMetric metric);

/// What the item task's type would have the agent do, if the agent knows the item and has the hands for it.
TaskMove next_move(const ItemTask& item_task, const BelievedEntity& item, const SelfState& self, const Rulebook& rules);

}  // namespace hearsay
