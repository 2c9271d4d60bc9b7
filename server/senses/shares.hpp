#pragma once

#include "senses/sight.hpp"

namespace hearsay {

/// As Eyes::look, for a focus that has `shares`: each is filled with its own nearest.
std::span<const Glimpse> look_by_shares(Eyes& eyes, const Surroundings& around, Slot self, const Focus& focus,
                                        EntityId target);

}  // namespace hearsay
