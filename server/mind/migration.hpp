#pragma once

#include "mind/mind.hpp"
#include "model/rule_id_remap.hpp"

namespace hearsay {

/// Remaps all of a mind but its Memory. Each stack ends before its first option that is gone.
void remap_mind(Mind& mind, const StateRemap& remap);

/// Carries a whole mind over to the context's rules, and writes to nothing else.
void migrate(Mind& mind, KindId old_kind, const RuleIdRemap& remap, const ThinkContext& context);

}  // namespace hearsay
