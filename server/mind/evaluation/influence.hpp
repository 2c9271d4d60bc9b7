#pragma once

#include <optional>
#include <span>
#include <vector>

#include "mind/evaluation/beliefs.hpp"

namespace hearsay {

/// How far one remembered entity's influence reaches, and one observation's heat.
constexpr float influence_reach_m = 15;
constexpr float heat_reach_m = 5;

/// How far `lowest` and `highest` search.
constexpr float search_reach_m = 10;

/// The sum over `sources` of a value that falls from 1 to 0 across `reach_m`.
float field_at(Vec2 position, std::span<const Observation> sources, float reach_m, DistanceMetric metric);

float influence_here(LabelId label, Beliefs& beliefs);

/// Every observation of what fits: a whole trail, or else the one place where it was last seen.
std::vector<Observation> heat_sources(LabelId label, Beliefs& beliefs);

/// Where the agent believes a place to be, if there is one. `point` is for PositionExprType::point.
std::optional<Vec2> locate(PositionExprType type, uint16_t name, Vec2 point, Beliefs& beliefs);
std::optional<Vec2> locate(const PositionExpr& position, Beliefs& beliefs);

}  // namespace hearsay
