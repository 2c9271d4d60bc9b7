#pragma once

#include "world/world.hpp"

namespace hearsay {

// Range checks: how near a body must be to what it acts on.

/// Well inside `arrival_m`, so that a light push does not undo an arrival.
constexpr float on_the_spot_m = 0.1F;

/// The acceptable distance from a position that a wall or a crowd keeps a body from.
constexpr float near_enough_m = 1;

float touching_distance(const World& world, Slot slot, KindId target_kind);

/// The max distance from the target's believed position at which the action can be done.
/// Without `own_range_m`, the action must be running or must not vary. The same goes for `can_reach`.
float range_of(const World& world, Slot slot, ActionId action, KindId target_kind,
               std::optional<float> own_range_m = {});

/// Whether the target truly exists, within the action's range and with no wall between.
bool can_reach(const World& world, Slot slot, ActionId action, Slot target, std::optional<float> own_range_m = {});

/// The same for the point of an action that `aims`.
bool can_reach_point(const World& world, Slot slot, Position aim, float range_m);

Position nearest_in_tile(const Terrain& terrain, TileCoord tile, Position position);

/// How to approach a target. The fields mean the same as in MoveState.
struct Approach {
    Position goal;
    float stop_m = 0, reach_m = 0;
};

/// Returns `approach`, unless the target blocks its tile and that could keep the body out of reach. Then the result
/// leads to within reach of the tile's edge, which is all that `can_reach` requires.
Approach allowing_for_tile(const World& world, Slot slot, KindId target_kind, Approach approach);

/// The same for a target that is, or lies on, something solid that cannot move. It is reached from any side of that.
Approach allowing_for_solid(const World& world, Slot slot, KindId target_kind, Approach approach);

}  // namespace hearsay
