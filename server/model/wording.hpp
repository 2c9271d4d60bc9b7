#pragma once

#include <string>

#include "core/heights.hpp"
#include "model/explanation.hpp"
#include "rules/expression.hpp"

namespace hearsay {

/// With as few digits as say enough: `12`, `0.391`, `not a number`.
std::string spell_number(double value);

/// `0.4 s`, `35 s`, `2.5 min`.
std::string spell_seconds(float seconds);

std::string spell_point(Vec3 point);
/// With its height, if the terrain is a mesh.
std::string spell_place(Vec2 place, const Terrain* terrain = nullptr);

/// `sly (rogue 12)`, `rogue 12` or `nobody`.
std::string spell_who(const why::Who& who);

/// What each question in the expression comes to: `me.life = 60, hour = 21.5`.
std::string spell_values(const Expression& expression, Facts& facts);

}  // namespace hearsay
