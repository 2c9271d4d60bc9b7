#pragma once

#include "mind/evaluation/beliefs.hpp"

namespace hearsay {

why::Who who_is(EntityRef entity_ref, const Rulebook& rules);
/// The last step of its way, as far as the association itself shows it.
why::Telling telling_of(const Association& told);
why::Memory memory_of(const Association& association, const ThinkContext& context);
why::Belief belief_of(const Sighting& sighting, const Beliefs& beliefs);

/// Adds to `score` the memories and beliefs that the option reads, for the target bound in `beliefs`.
void gather_evidence(const Option& option, Beliefs& beliefs, why::OptionScore& score);

}  // namespace hearsay
