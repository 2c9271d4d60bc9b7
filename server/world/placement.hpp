#pragma once

#include <optional>

#include "core/math/random.hpp"
#include "rules/rulebook.hpp"
#include "space/terrain.hpp"

// The geometry of a placement that has an `area`, on tiles.
namespace hearsay {

/// Whether the point lies in the area as it was drawn.
bool is_in_shape(const Placement& placement, Position point);

/// A point on the line at `y` that is in the shape, however thin that is.
std::optional<Position> point_across(const Placement& placement, float y, RandomKey key);

/// The floor in the shape that is nearest to `near`, as close to the middle of its tile as the shape allows.
std::optional<Position> nearest_floor_in(const Placement& placement, const Terrain& terrain, Position near);

}  // namespace hearsay
