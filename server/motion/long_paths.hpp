#pragma once

#include <deque>

#include "core/ids.hpp"
#include "space/pathfinding/hierarchical_search.hpp"

namespace hearsay {

class PathFinder;
struct PathScratch;
struct World;

/// A path search that lasts for several ticks.
struct RunningSearch {
    Slot slot = no_slot;
    HierarchicalSearch search;

    HEARSAY_FIELDS(as_plain(slot), search)
};

/// The requests that a first, short search did not answer.
struct LongPathQueue {
    std::deque<Slot> retries;           ///< For a longer direct search.
    std::deque<Slot> waiting;           ///< For a place among `running`.
    std::deque<RunningSearch> running;  ///< They take turns, from the front.

    size_t size() const { return retries.size() + waiting.size() + running.size(); }

    HEARSAY_FIELDS(as_plain(retries), as_plain(waiting), running)
};

/// Stops the body, so that it is still at the start when the path is found.
RunningSearch start_search(World& world, Slot slot);

/// Whether the move still asks for nearly the same path as when the search began.
bool is_current(const RunningSearch& running, const World& world);

/// Runs a slice of the search, and gives the move its answer if there is one. Writes only to that slot's move state.
PathResult continue_search(RunningSearch& running, World& world, const PathFinder& paths, PathScratch& scratch,
                           uint32_t work_limit);

}  // namespace hearsay
