#pragma once

#include "rules/names.hpp"

namespace hearsay {

// What sort of action each is, for the loader, orders and the action in hand to agree on.

/// A world's own actions may do without, and `move` may have a place instead.
constexpr bool needs_target(ActionId action) {
    return action == builtin::flee || action == builtin::tell || action == builtin::take || action == builtin::use;
}

/// It goes on until something else replaces it.
constexpr bool is_endless(ActionId action) {
    return action == builtin::idle || action == builtin::sleep || action == builtin::wander ||
           action == builtin::flee || action == builtin::steer;
}

/// It comes due at one moment, changes the world then, and is witnessed.
constexpr bool takes_effect(ActionId action) {
    return raw(action) >= builtin::count || action == builtin::tell || action == builtin::take ||
           action == builtin::drop || action == builtin::use;
}

}  // namespace hearsay
