#pragma once

#include "world/world.hpp"

// Whether a body may take a straight line without a search, given what its paths cost. None of these tests walls.
namespace hearsay {

/// Whether some kind's paths are not simply the shortest between the walls. If not, both of the others hold.
inline bool has_path_costs(const Rulebook& rules) {
    return rules.uses.travels || rules.uses.avoids || rules.uses.solid;
}

/// Whether no way round would cost the body less.
bool is_cheapest_line(const World& world, Slot slot, Position from, Position to);

/// Whether a body that has strayed from its path loses little by heading for the waypoint after its next.
bool may_skip_waypoint(const World& world, Slot slot);

}  // namespace hearsay
