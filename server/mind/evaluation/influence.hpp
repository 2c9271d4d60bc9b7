#pragma once

#include <optional>
#include <span>
#include <vector>

#include "mind/evaluation/beliefs.hpp"

namespace hearsay {

/// Influence maps and heat maps, computed on demand from beliefs. These are the falloff radii of one source.
constexpr float influence_reach_m = 15;
constexpr float heat_reach_m = 5;

/// How far `lowest` and `highest` search.
constexpr float search_reach_m = 10;

/// The sum over `sources` of a value that falls from 1 to 0 across `reach_m`.
float field_at(Position position, std::span<const Observation> sources, float reach_m, DistanceMetric metric);

float influence_here(LabelId label, Beliefs& beliefs);

/// Every observation of the entities that fit: a whole trail, or else the last known position.
std::vector<Observation> heat_sources(LabelId label, Beliefs& beliefs);

/// Resolves a position expression against the agent's beliefs. `point` is for PositionExprType::point.
std::optional<Position> locate(PositionExprType type, uint16_t name, Position point, Beliefs& beliefs);

}  // namespace hearsay
