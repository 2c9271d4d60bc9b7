#pragma once

#include "memory/common_knowledge.hpp"
#include "model/renaming.hpp"

namespace hearsay {

/// The shared copy under new rules, without the kinds that are gone or no longer `common`. It is left unsorted.
CommonKnowledge migrated(const CommonKnowledge& common, const Renaming& renaming);

}  // namespace hearsay
