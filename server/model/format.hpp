#pragma once

#include <string>

#include "core/math/position.hpp"
#include "model/explanation.hpp"
#include "rules/expression.hpp"

namespace hearsay {

/// With only the digits that matter: `12`, `0.391`, `not a number`.
std::string format_number(double value);

/// `0.4 s`, `35 s`, `2.5 min`.
std::string format_seconds(float seconds);

std::string format_point(Vec3 point);
/// With its height, if the terrain is a mesh.
std::string format_position(Position position, const Terrain* terrain = nullptr);

/// `sly (rogue 12)`, `rogue 12` or `nobody`.
std::string format_who(const why::Who& who);

/// The value of each query in the expression: `me.life = 60, hour = 21.5`.
std::string format_values(const Expression& expression, EvalContext& eval_context);

}  // namespace hearsay
