#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/math/position.hpp"

namespace hearsay {

/// What one agent believes of an item that it knows. A task type never sees the truth.
struct ItemView {
    Position position, home;
    bool misplaced = false;
    bool held = false;      ///< By anyone.
    bool in_hand = false;   ///< By this agent.
    bool outdated = false;  ///< Whoever opened the task has seen the item since this agent last did.
    Position agent_home;
};

/// What to do next about the item.
struct TaskMove {
    enum class Type : uint8_t {
        give_up,  ///< An agent whose first move would be this does not reserve the task.
        fetch,    ///< Go to the item and take it. Needs empty hands.
        deliver,  ///< Put the item in hand down at `position`, which completes the task.
        visit,    ///< Come within reach of the item, which completes the task.
    };
    Type type = Type::give_up;
    Position position;
    float progress = 0;
};

/// A `type` of task: one that opens by itself, for one item. Its functions are called from any thread.
struct TaskType {
    std::string_view name;

    /// The task is open while this is true for some agent of its role.
    bool (*is_needed)(const ItemView& item) = nullptr;

    /// Asked on every tick that an agent holds the task.
    TaskMove (*next_move)(const ItemView& item) = nullptr;
};

/// Defining one of these at namespace scope lets worlds name the type.
struct TaskTypeRegistration {
    explicit TaskTypeRegistration(const TaskType& type);
};

/// In alphabetical order.
std::vector<std::string> task_type_names();

/// The name must be one of `task_type_names`.
const TaskType& task_type(std::string_view name);

}  // namespace hearsay
