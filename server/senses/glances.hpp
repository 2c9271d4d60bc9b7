#pragma once

#include <array>
#include <span>

#include "senses/cone_kernels.hpp"
#include "senses/surroundings.hpp"

namespace hearsay {

/// Up to 64 of what lies in one agent's cone, as columns.
struct Glance {
    const float* xs = nullptr;  ///< Null when it was not worked out.
    const float* ys = nullptr;
    const Slot* slots = nullptr;
    LaneMask visible_mask = 0;
    size_t entries = 0;  ///< Of the grids, in the cells that were searched.
    ViewCone view_cone;
};

/// Searches the cones of several agents together, and tests the lines of sight in them. One agent has too few of
/// either to fill the vectors, or for the processor to guess where each loop ends.
class Glances {
public:
    static constexpr size_t most = 16;

    /// `view_cones` are by slot. Leaves out those in a crowd, and those whose kind looks for less than everything.
    void cast(const Surroundings& around, std::span<const Slot> lookers, std::span<const ViewCone> view_cones);

    /// By its place among the lookers. If worked out it holds all in the cone, and lasts until the next `cast`.
    const Glance& operator[](size_t looker) const { return glances_[looker]; }

private:
    static constexpr uint32_t max_rows = 8;
    static constexpr size_t max_cones = 2 * most;  ///< One for each grid.
    static_assert(max_cones <= Stretch::max_cones);

    /// What goes with each cone.
    struct Search {
        const uint32_t* starts;
        uint32_t width, looker;
    };

    void cast_all(const Surroundings& around, std::span<const Slot> lookers, std::span<const ViewCone> view_cones);
    void aim(const Surroundings& around, Slot self, const ViewCone& view_cone, uint32_t looker);
    void add_cone(const SpatialGrid& grid, const SpatialGrid::Rows& rows, const ConeBand& band, Slot self,
                  uint32_t looker);
    size_t list_stretches();
    void share_out(size_t lookers);

    std::array<Glance, most> glances_;
    std::array<size_t, most> max_entries_{};
    std::array<Cone, max_cones> cones_{};
    std::array<Search, max_cones> searches_{};
    // For each row of each cone.
    std::array<uint32_t, max_cones * max_rows> row_cells_{}, row_cones_{};
    std::array<SpatialGrid::Run, max_cones * max_rows> runs_{};
    uint32_t cone_count_ = 0, row_count_ = 0;
    std::vector<Stretch> stretches_;
    Found found_;
    std::vector<LaneMask> visible_mask_;
};

}  // namespace hearsay
