#pragma once

#include "mind/evaluation/beliefs.hpp"
#include "mind/scoring/compiled_option.hpp"
#include "model/explanation.hpp"

namespace hearsay {

/// The best point of the option's position query for the bound target, which may be where the agent stands. With
/// `trace`, every point is judged and listed, the chosen one first.
std::optional<Position> run_position_query(const CompiledOption& compiled, bool is_running, Beliefs& beliefs,
                                           std::vector<why::ScoredPoint>* trace = nullptr);

}  // namespace hearsay
