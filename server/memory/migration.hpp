#pragma once

#include "memory/common_knowledge.hpp"
#include "model/rule_id_remap.hpp"

namespace hearsay {

/// The shared copy under new rules, without the kinds that are gone or no longer `common`. It is left unsorted.
CommonKnowledge migrated(const CommonKnowledge& common, const RuleIdRemap& remap);

}  // namespace hearsay
