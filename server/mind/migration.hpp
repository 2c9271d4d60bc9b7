#pragma once

#include "mind/mind.hpp"
#include "model/rule_id_remap.hpp"

namespace hearsay {

/// Remaps all of a mind but its Memory. Each stack ends before its first option that is gone.
void remap_mind(Mind& mind, const StateRemap& remap);

/// Carries all of a mind but its Memory over to new rules, and writes to nothing else.
void migrate_decisions(Mind& mind, KindId old_kind, const RuleIdRemap& remap, Tick now);

}  // namespace hearsay
