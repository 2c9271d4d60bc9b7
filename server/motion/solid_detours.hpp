// Paths and standing `solid` bodies. These may run in parallel for different slots, also while bodies move.
#pragma once

#include "world/world.hpp"

namespace hearsay {

enum class SolidDetour : uint8_t {
    found,         ///< The path passes no solid body.
    needs_search,  ///< One leaves no room beside it. It is now among the circles that the body's paths avoid.
    impossible,    ///< The path was searched with that one avoided, so it fills the only way.
};

/// Bends the path that the body has just been given round each solid body on it, by the nearer side that has room.
SolidDetour route_round_solids(World& world, Slot slot);

/// For a solid walker, which can squeeze past nobody: has its next path go round another body that stands.
void route_round_body(World& world, Slot slot, Slot other);

/// Whether a straight walk would meet a standing solid body.
bool meets_solid(const World& world, Slot slot, Position from, Position to);

}  // namespace hearsay
