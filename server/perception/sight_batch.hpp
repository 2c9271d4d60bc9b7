#pragma once

#include <array>
#include <span>

#include "perception/cone_kernels.hpp"
#include "perception/perception_context.hpp"

namespace hearsay {

/// Up to 64 entities in one agent's view cone, as columns.
struct SightCandidates {
    const float* xs = nullptr;  ///< Null when it was not computed.
    const float* ys = nullptr;
    const Slot* slots = nullptr;
    LaneMask visible_mask = 0;
    size_t entries = 0;  ///< Of the grids, in the cells that were searched.
    ViewCone view_cone;
    KindFilter kinds;
};

/// Batched vision: runs the view cone and line-of-sight tests of several agents together. One agent has too few of
/// either to fill the SIMD vectors, or to make loop ends predictable.
class SightBatch {
public:
    static constexpr size_t capacity = 16;

    /// `view_cones` are by slot. Skips observers in a crowd.
    void run(const PerceptionContext& context, std::span<const Slot> observers, std::span<const ViewCone> view_cones);

    /// By index in `observers`. If computed, it holds all that its kind notices in the cone, and lasts until the next
    /// `run`.
    const SightCandidates& operator[](size_t observer) const { return candidates_[observer]; }

private:
    static_assert(grid_count * capacity <= GridSpan::max_cones);

    void run_all(const PerceptionContext& context, std::span<const Slot> observers,
                 std::span<const ViewCone> view_cones);
    bool aim(const PerceptionContext& context, Slot self, const ViewCone& view_cone, SightCandidates& candidates);
    void filter_hits(const Scene& scene, size_t observers);
    void split_by_observer(size_t observers, LaneMask searched);

    std::array<SightCandidates, capacity> candidates_;
    std::array<size_t, capacity> ends_{};  ///< Where each observer's cones end, and later its hits.
    ConeSearch search_;
    ConeHits hits_;
    std::vector<LaneMask> visible_mask_;
};

}  // namespace hearsay
