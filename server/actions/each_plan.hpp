#pragma once

#include <optional>

#include "rules/effect.hpp"

namespace hearsay {

/// What the `if` of an `each` group says before any entity is examined.
struct EachPlan {
    bool is_empty = false;          ///< A part of it that does not depend on `other` is false.
    std::optional<EntityId> owner;  ///< It holds only for what this one owns.
};

EachPlan plan_each(const Effect& group, EvalContext& eval_context);

/// Whether all that the group does is to have everyone of a kind forget the same things.
bool is_forgetting_by_all(const Effect& group);

}  // namespace hearsay
