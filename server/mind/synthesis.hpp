#pragma once

#include <span>
#include <vector>

#include "mind/mind.hpp"

namespace hearsay {

/// Turns an event into associations, by the kind's `synthesis`. Every condition is judged before any is remembered.
/// `changes` are what it did to its target.
void synthesize(Mind& mind, const SelfState& self, const Event& event, why::Source source, const ThinkContext& context,
                std::span<const StatChange> changes = {});

/// What a `tell` passes on: each association whose concept spreads, at that share of its present strength.
std::vector<Association> rumours_of(const Mind& teller, EntityId teller_id, const ThinkContext& context);

}  // namespace hearsay
