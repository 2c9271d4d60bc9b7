#pragma once

#include <span>
#include <vector>

#include "mind/mind.hpp"

namespace hearsay {

/// Memory formation: turns an event into associations, by the kind's `synthesis`. All conditions are evaluated before
/// anything is remembered. `changes` are what the event did to its target.
void synthesize(Mind& mind, const SelfState& self, const Event& event, why::Source source, const ThinkContext& context,
                std::span<const StatChange> changes = {});

/// Gossip: what a `tell` passes on. That is each association whose concept spreads, at that share of its strength.
std::vector<Association> rumours_of(const Mind& teller, EntityId teller_id, const ThinkContext& context);

}  // namespace hearsay
