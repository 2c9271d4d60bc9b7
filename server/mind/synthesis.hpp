#pragma once

#include <span>

#include "mind/mind.hpp"

namespace hearsay {

class Beliefs;

/// Remembers a copy of `basis` for each rule that holds, with that rule's concept and strength. All conditions are
/// evaluated before anything is remembered.
void apply_rules(std::span<const SynthesisRule> rules, const Association& basis, Mind& mind, Beliefs& beliefs);

/// Memory formation: turns an event into associations, by the kind's `synthesis`. `changes` are what the event did to
/// its target.
void synthesize(Mind& mind, const SelfState& self, const Event& event, why::Source source, const ThinkContext& context,
                std::span<const StatChange> changes = {});

}  // namespace hearsay
