#include "rules/task_types/task_type.hpp"

namespace hearsay::find_and_return {

bool is_needed(const ItemView& item) { return item.misplaced; }

TaskMove next_move(const ItemView& item) {
    if (item.in_hand) return {.type = TaskMove::Type::deliver, .position = item.home, .progress = 0.5F};
    // An agent with an outdated belief still has somewhere to look: where the item should be.
    if (item.misplaced || item.outdated) return {.type = TaskMove::Type::fetch};
    return {.type = TaskMove::Type::give_up};
}

const TaskTypeRegistration known({"return", is_needed, next_move});

}  // namespace hearsay::find_and_return
