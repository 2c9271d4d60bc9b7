#pragma once

#include <span>
#include <vector>

#include "sim/scheduling/job_system.hpp"
#include "space/spatial_grid.hpp"

namespace hearsay {

/// Schedules one tick's thinks in spatial order, which keeps nearby walls and bodies in the cache. It goes by bands of
/// grid rows, and across each band, since a whole row of a large map does not fit in the cache.
class ThinkScheduler {
public:
    /// Those in the grid whose `think_at` has come. The list lasts until the next call.
    std::span<const Slot> collect_due(const SpatialGrid& grid, std::span<const Tick> think_at, Tick now,
                                      const JobSystem& jobs);

private:
    size_t collect_due_in_band(const SpatialGrid& grid, SpatialGrid::Run band, std::span<const Tick> think_at,
                               Tick now);

    std::vector<uint32_t> due_;  ///< Grid entries. Each band has its own range of this and of `slots_`.
    std::vector<Slot> slots_;
    std::vector<size_t> counts_;  ///< By band.
};

}  // namespace hearsay
