#pragma once

#include <span>

#include "rules/effect.hpp"

namespace hearsay {

/// What a group does this time: all its effects or, for `one_of`, those of the outcome that is drawn.
std::span<const Effect> effects_of(const Effect& group, EvalContext& eval_context);

}  // namespace hearsay
