#pragma once

#include "senses/sight.hpp"

namespace hearsay {

/// As Eyes::look, for a focus that has `shares`: each is filled with its own nearest.
std::span<const Percept> look_by_shares(Eyes& eyes, const Surroundings& around, Slot self,
                                        const SightParams& sight_params, EntityId target);

}  // namespace hearsay
