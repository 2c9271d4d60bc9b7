#pragma once

#include "space/pathfinding/path_finder.hpp"
#include "world/world.hpp"

namespace hearsay {

/// Works out the trip's next leg. Where no straight line will do, it adds the slot to `requests` for a route.
/// Writes only to that slot's trip.
void plan(World& world, Slot slot, std::vector<Slot>& requests);

/// Finds the path that the trip wants, and returns the work that took. Writes only to that slot's trip.
uint32_t route(World& world, Slot slot, const PathFinder& paths);

/// Whether a trip to a position is near enough to stop.
inline bool is_there(const Trip& trip, Vec2 position, const Terrain& terrain) {
    return terrain.metric().squared(position, trip.goal) <= square(trip.stop_m) &&
           (terrain.line_of_sight(position, trip.goal) || !terrain.is_walkable(trip.goal));
}

}  // namespace hearsay
