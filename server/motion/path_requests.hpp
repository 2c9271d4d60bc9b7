#pragma once

#include "space/pathfinding/path_finder.hpp"
#include "world/world.hpp"

namespace hearsay {

/// Plans the move's next segment. Where no straight line will do, it adds the slot to `requests` for a path. Writes
/// only to that slot's move state.
void plan(World& world, Slot slot, std::vector<Slot>& requests);

PathRequest path_request_of(const World& world, Slot slot);

/// Searches directly for the path that the move requested, and answers the request unless the work runs out. Writes
/// only to that slot's move state.
PathResult find_requested_path(World& world, Slot slot, const PathFinder& paths, PathScratch& scratch,
                               uint32_t work_limit);

/// Starts the body along `MoveState::waypoints`, which hold the path in walking order, or reports that there is none.
void answer_path_request(World& world, Slot slot, bool found);

/// Whether a goal has moved so little, relative to its distance, that a path to it is kept. The last segment corrects
/// the rest.
inline bool is_small_shift(float shift_m, float distance_m) { return shift_m < std::max(1.F, distance_m / 4); }

/// Whether a move to a position is near enough to stop.
inline bool is_there(const MoveState& move_state, Position position, const Terrain& terrain) {
    return terrain.metric().squared(position, move_state.goal) <= square(move_state.stop_m) &&
           (terrain.line_of_sight(position, move_state.goal) || !terrain.is_walkable(move_state.goal));
}

inline bool is_due_a_plan(const MoveState& move_state, Tick now) {
    if (move_state.needs_plan) return true;
    if (move_state.state != MoveState::State::standing) return false;
    const bool roams = move_state.mode == MoveState::MoveMode::anywhere || move_state.mode == MoveState::MoveMode::away;
    return roams && !move_state.wants_path && now >= move_state.until;
}

}  // namespace hearsay
