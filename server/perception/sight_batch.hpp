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
};

/// Batched vision: runs the view cone and line-of-sight tests of several agents together. One agent has too few of
/// either to fill the SIMD vectors, or to make loop ends predictable.
class SightBatch {
public:
    static constexpr size_t capacity = 16;

    /// `view_cones` are by slot. Skips observers in a crowd, and those whose kind does not notice every kind.
    void run(const PerceptionContext& context, std::span<const Slot> observers, std::span<const ViewCone> view_cones);

    /// By index in `observers`. If computed, it holds everything in the cone, and lasts until the next `run`.
    const SightCandidates& operator[](size_t observer) const { return candidates_[observer]; }

private:
    static constexpr uint32_t rows_at_once = 8;
    static constexpr size_t max_cones = grid_count * capacity;
    static_assert(max_cones <= GridSpan::max_cones);

    /// The rows of cells to search, with their bounds as offsets in SpatialGrid::starts.
    struct RowColumns {
        std::vector<uint32_t> firsts, ends, cones;
    };

    /// What goes with each cone.
    struct Search {
        const uint32_t* starts;
        uint32_t observer;
    };

    void run_all(const PerceptionContext& context, std::span<const Slot> observers,
                 std::span<const ViewCone> view_cones);
    void aim(const PerceptionContext& context, Slot self, const ViewCone& view_cone, uint32_t observer);
    void add_cone(const SpatialGrid& grid, const Aabb2& bounds, const ConeBand& band, Slot self, uint32_t observer);
    size_t list_spans();
    void split_by_observer(size_t observers);

    std::array<SightCandidates, capacity> candidates_;
    std::array<size_t, capacity> max_entries_{};
    std::array<Cone, max_cones> cones_{};
    std::array<Search, max_cones> searches_{};
    RowColumns rows_;
    std::vector<SpatialGrid::Run> runs_;  ///< By row.
    uint32_t cone_count_ = 0, row_count_ = 0;
    std::vector<GridSpan> grid_spans_;
    ConeHits hits_;
    std::vector<LaneMask> visible_mask_;
};

}  // namespace hearsay
