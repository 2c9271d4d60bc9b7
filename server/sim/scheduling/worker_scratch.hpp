#pragma once

#include <vector>

#include "core/scratch_pool.hpp"
#include "mind/mind.hpp"
#include "perception/rays.hpp"
#include "space/pathfinding/cost_circle.hpp"
#include "space/pathfinding/path_scratch.hpp"
#include "steering/steering_policy.hpp"

namespace hearsay {

/// The buffers that one thread reuses. They belong to the Runtime, and serve any world. Nothing in them carries over
/// from one lease to the next.
struct alignas(64) WorkerScratch {
    SightQuery sight_query;
    SightBatch sight_batch;
    PerceptBuffer apparent;  ///< Percepts after disguises and gradual detection.
    ThinkScratch think;
    RayScratch rays;
    SteeringScratch steering;
    PathScratch paths;
    std::vector<CostCircle> avoided;
    std::vector<Slot> slots;
    std::vector<EntityId> ids;
    std::vector<double> own_stats;      ///< For World::present_self.
    std::vector<Slot> steering_agents;  ///< They have thought, and wait for batched net inference.
    std::vector<float> ray_distances;
    std::vector<uint32_t> witness_candidates;
    std::vector<SpatialGrid::Entry> grid_entries;
};

using ScratchLease = ScratchPool<WorkerScratch>::Lease;

}  // namespace hearsay
