#pragma once

#include "perception/sight.hpp"

namespace hearsay {

/// As SightQuery::look, for sight parameters that have `shares`: each quota is filled with its own nearest.
std::span<const Percept> look_with_quotas(SightQuery& sight_query, const PerceptionContext& context, Slot self,
                                          const SightParams& sight_params, EntityId target, QuotaScratch& scratch);

}  // namespace hearsay
