#pragma once

#include <map>
#include <span>

#include "sim/sim_state.hpp"

namespace hearsay {

/// Gives agents their first sightings of items that are `known: at_start`: the nearest that fit in their memory.
class StartingKnowledge {
public:
    /// For a few agents. It searches the scene.
    explicit StartingKnowledge(const SimState& state);

    /// For the agents among `slots`. Where it saves work, it first sorts the items into grids of their own.
    StartingKnowledge(const SimState& state, std::span<const Slot> slots);

    /// Of the kinds in `among` that the agent notices. Returns how many entities it examined.
    size_t give(Slot slot, const KindSet& among, WorkerScratch& scratch) const;

private:
    const SimState& state_;
    std::vector<KindId> kinds_;  ///< Those that are `known: at_start`.
    std::map<KindId, SpatialGrid> grids_;
};

}  // namespace hearsay
