#pragma once

#include "actions/reach.hpp"
#include "actions/task_execution.hpp"

namespace hearsay {

/// The status of one move within a task.
enum class MoveStatus : uint8_t { moving, arrived, missing, blocked };

/// Movement for tasks. Each call starts a move, or if that move is under way, returns its status.
class TaskMovement {
public:
    explicit TaskMovement(const TaskStepContext& step_context)
        : step_context_(step_context), world_(step_context.world), slot_(step_context.slot) {}

    /// To the exact position, or as near as walls and others allow. `about` is shown as the worker's target.
    MoveStatus walk_to(Position position, EntityRef about);

    /// To where the entity is believed to be, until it is truly within reach or found not to be there.
    MoveStatus close_in_on(const BelievedEntity& entity);

    void stand_facing(Position position);

    /// Snaps the body onto the position, so that an idle body on a spot has to make room for its holder.
    void step_onto(Position position);

private:
    void aim_at(Approach approach, EntityRef about);
    bool is_blocked() const;

    const TaskStepContext& step_context_;
    World& world_;
    Slot slot_;
};

}  // namespace hearsay
