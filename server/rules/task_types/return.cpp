#include "rules/task_types/task_type.hpp"

namespace hearsay::find_and_return {

bool is_needed(const ItemView& item) { return item.misplaced; }

Move next_move(const ItemView& item) {
    if (item.in_hand) return {.type = Move::Type::deliver, .position = item.home, .progress = 0.5F};
    // One who saw nothing of it still has somewhere to look: where the item should be.
    if (item.misplaced || item.outdated) return {.type = Move::Type::fetch};
    return {.type = Move::Type::give_up};
}

const KnownTaskType known({"return", is_needed, next_move});

}  // namespace hearsay::find_and_return
