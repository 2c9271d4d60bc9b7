#pragma once

#include "mind/evaluation/beliefs.hpp"

// Following at an offset. The follower steers for where its place will be shortly, at the speed that gets it there just
// then. So it matches its leader's speed, and closes any gap smoothly.
namespace hearsay {

/// Where `offset(LEADER, FORWARD, RIGHT)` is believed to be now.
std::optional<Position> locate_offset(Vec3 operands, const Sighting& leader, const Beliefs& beliefs);

/// Where to steer for, given that `place` is the option's `to` now. Empty while the leader stands.
std::optional<Position> lead_point(const Option& option, Position place, Beliefs& beliefs);

/// The share of its speed at which the agent reaches its `lead_point` on time. It is infinite while the leader stands.
float pace_to_follow(const Option& option, Position goal, Beliefs& beliefs);

}  // namespace hearsay
