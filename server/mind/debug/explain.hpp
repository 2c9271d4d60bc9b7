#pragma once

#include <map>

#include "mind/mind.hpp"

namespace hearsay {

// A mind knows no names and no true positions, so these leave Who::name, Belief::true_position and all but the first of
// Memory::tellers for the simulation to fill in.

/// How the mind decides at this moment. It works on a copy, so that being explained changes nothing.
/// `best_scores`, if given, gets the best score of the options of each name, over all their targets.
why::Explanation explain(Mind mind, const SelfState& self, const ThinkContext& context,
                         std::map<ActivityTagId, float>* best_scores = nullptr);

/// All that the mind holds, and the maps that its stack reads. Leaves out the explanation and the path.
why::MindPicture debug_view_of(const Mind& mind, const SelfState& self, const ThinkContext& context);

}  // namespace hearsay
