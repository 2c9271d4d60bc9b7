#pragma once

#include "memory/associations.hpp"
#include "memory/common_knowledge.hpp"
#include "model/rule_id_remap.hpp"

namespace hearsay {

/// Remaps it, and keeps its strength at `now`, a tick of the new clock, under another half-life or tick rate. Returns
/// false when it is to be dropped.
bool remap_association(Association& held, const StateRemap& remap, Tick now);

/// The shared copy under new rules, without the kinds that are gone or no longer `common`. It is left unsorted.
CommonKnowledge migrated(const CommonKnowledge& common, const RuleIdRemap& remap);

}  // namespace hearsay
