#pragma once

#include "space/pathfinding/path_finder.hpp"
#include "world/world.hpp"

namespace hearsay {

/// Plans the move's next segment. Where no straight line will do, it adds the slot to `requests` for a path. Writes
/// only to that slot's move state.
void plan(World& world, Slot slot, std::vector<Slot>& requests);

/// Finds the path that the move requested, and returns the work spent. Writes only to that slot's move state.
uint32_t find_requested_path(World& world, Slot slot, const PathFinder& paths, PathScratch& scratch);

/// Whether a move to a position is near enough to stop.
inline bool is_there(const MoveState& move_state, Vec2 position, const Terrain& terrain) {
    return terrain.metric().squared(position, move_state.goal) <= square(move_state.stop_m) &&
           (terrain.line_of_sight(position, move_state.goal) || !terrain.is_walkable(move_state.goal));
}

}  // namespace hearsay
