#pragma once

#include "mind/mind.hpp"

namespace hearsay {

// A mind keeps its place in each unfinished sequence as an OptionBlock, with the reason `at_step` or `past_step`.

/// The block for the sequence, or null if it would start afresh.
const OptionBlock* progress_in(BehaviorId sequence, const Mind& mind, const Rulebook& rules);

/// The sequence that the option does, or none.
BehaviorId sequence_of(OptionId option, const Kind& kind, const Rulebook& rules);

/// Makes it start afresh, and with it any sequence that its present step does.
void reset_sequence(BehaviorId sequence, Mind& mind, const Kind& kind, const Rulebook& rules);

/// Keeps what the selector noted in ThinkScratch::step_changes, and the times at which it pushed steps again.
void keep_step_changes(Mind& mind, Stack& stack, const Stack& next, const Kind& kind, const ThinkContext& context);

/// The action of `step` has ended. After a failure, no step is left.
void end_step(OptionId step, bool succeeded, Mind& mind, const Rulebook& rules);

}  // namespace hearsay
