#pragma once

#include "mind/mind.hpp"
#include "model/rule_id_remap.hpp"

namespace hearsay {

/// Carries a mind over to the situation's rules, and writes to nothing else. Its caches are the caller's to clear.
void migrate(Mind& mind, KindId old_kind, const RuleIdRemap& remap, const ThinkContext& context);

}  // namespace hearsay
