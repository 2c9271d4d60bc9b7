#pragma once

#include <span>
#include <vector>

#include "sim/scheduling/job_system.hpp"
#include "space/spatial_grid.hpp"

namespace hearsay {

/// The agents that think on one tick, in an order that keeps the walls and the bodies around them in the cache. That
/// is by bands of the grid's rows, and across each band: a whole row of a large map is too long to stay there.
class ThinkScheduler {
public:
    /// Those in the grid whose `think_at` has come. The list lasts until the next call.
    std::span<const Slot> collect_due(const SpatialGrid& grid, std::span<const Tick> think_at, Tick now,
                                      const JobSystem& jobs);

private:
    size_t collect_due_in_band(const SpatialGrid& grid, SpatialGrid::Run band, std::span<const Tick> think_at,
                               Tick now);

    std::vector<uint32_t> due_;  ///< Entries of the grid. Each band has its own stretch of this and of `slots_`.
    std::vector<Slot> slots_;
    std::vector<size_t> counts_;  ///< By band.
};

}  // namespace hearsay
