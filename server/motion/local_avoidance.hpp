// Local avoidance. It runs before anybody moves, so it may read every body. It writes only its own slot's plan,
// CrowdState and AvoidedStep, so all may run in parallel.
#pragma once

#include <span>

#include "motion/velocity_selection.hpp"
#include "world/world.hpp"

namespace hearsay {

/// Two of one size who squeeze past shoulder to shoulder keep this share of their radii between their centres.
constexpr float squeezed_share = 0.55F;

/// Works out the step of each of up to 64 slots from `first` that has others in its way, or must move out of an
/// overlap. Returns those that have one in World::avoided_steps. The rest move as if they were alone.
LaneMask avoid_neighbours(World& world, Slot first, LaneMask lanes, std::vector<Slot>& path_requests,
                          std::vector<Slot>& unsettled);

/// The last stage: where a step ends after walls, which may not turn it into a neighbour.
AvoidedStep slide_along_walls(const World& world, Slot slot, Vec2 step, std::span<const Neighbour> neighbours);

}  // namespace hearsay
